# Do the gains survive other folds?
#   sentweight run -f parameters/seeds.yaml
notebooks: [06_classifiers]
sets:
  seed-0: {seed: 0}
  seed-1: {seed: 1}
  seed-2: {seed: 2}
  seed-3: {seed: 3}
  seed-4: {seed: 4}
