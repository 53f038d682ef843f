"""The names that suggest_labels is measured with."""

# Written once, from the groups' own names, before any score was seen.
NEWSGROUPS = {
    "alt.atheism": "atheism",
    "comp.graphics": "computer graphics",
    "comp.os.ms-windows.misc": "Microsoft Windows",
    "comp.sys.ibm.pc.hardware": "IBM PC hardware",
    "comp.sys.mac.hardware": "Mac hardware",
    "comp.windows.x": "X Window System",
    "misc.forsale": "for sale",
    "rec.autos": "cars",
    "rec.motorcycles": "motorcycles",
    "rec.sport.baseball": "baseball",
    "rec.sport.hockey": "hockey",
    "sci.crypt": "encryption",
    "sci.electronics": "electronics",
    "sci.med": "medicine",
    "sci.space": "space",
    "soc.religion.christian": "Christianity",
    "talk.politics.guns": "guns",
    "talk.politics.mideast": "Middle East Israel",
    "talk.politics.misc": "politics",
    "talk.religion.misc": "religion",
}
REUTERS = {
    "earn": "earnings",
    "acq": "acquisitions",
    "crude": "crude oil",
    "trade": "trade",
    "money-fx": "money and foreign exchange",
    "interest": "interest rates",
    "money-supply": "money supply",
    "ship": "shipping",
    "sugar": "sugar",
    "coffee": "coffee",
}
