# Does the Korean tagger change the scores? Komoran and Okt need KoNLPy and Java.
#   sentweight run -f parameters/korean_taggers.yaml
notebooks: [06_classifiers]
sets:
  komoran: {corpus: petitions, tagger: komoran}
  okt: {corpus: petitions, tagger: okt}
  mecab: {corpus: petitions, tagger: mecab}
  kiwi: {corpus: petitions, tagger: kiwi}
