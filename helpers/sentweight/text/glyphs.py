"""Code points for compiled loops, in which each call of ``ord`` would be compiled and run."""

BLANK, NEWLINE, RETURN = map(ord, " \n\r")
DOT, COMMA, COLON, APOSTROPHE, HYPHEN = map(ord, ".,:'-")
PLUS, HASH, SLASH, AT, GREATER, BAR, CLOSING, STAR, BULLET = map(ord, "+#/@>|)*•")
CAPITAL_A, CAPITAL_I, CAPITAL_M, CAPITAL_Z = map(ord, "AIMZ")
SMALL_A, SMALL_D, SMALL_E, SMALL_L, SMALL_M, SMALL_N = map(ord, "adelmn")
SMALL_O, SMALL_R, SMALL_S, SMALL_T, SMALL_V, SMALL_Z, BACKTICK = map(ord, "orstvz`")
OPENING, ZERO, CAPITAL_O, DA = map(ord, "(0O다")
