# Game records as servers write them.

# Text in brackets, an edit in mid-game, no komi, and junk after the tree
loadsgf kgs.sgf
1 get_komi
#? [7\.5]
2 list_stones w
#? [E5]
3 list_stones b
#? [C7]

# Fox scales its komi.
loadsgf fox-komi.sgf
4 get_komi
#? [7\.5]
loadsgf fox-handicap.sgf
5 get_komi
#? [0\.5]
6 list_stones b
#? [Q16 D4]
loadsgf move-in-root.sgf
7 get_komi
#? [0\.0]
8 list_stones b
#? [D16]

# OGS opens a variation for every move.
loadsgf nested.sgf
9 list_stones b
#? [C7 C3]
loadsgf nested.sgf 3
10 list_stones b
#? [C7]

# The second byte of a character looks like a backslash or a bracket.
loadsgf shift-jis.sgf
11 list_stones b
#? [E5]
loadsgf shift-jis-undeclared.sgf
12 list_stones b
#? [E5]
loadsgf gbk.sgf
13 list_stones b
#? [E5]

# A mail header, long property names, and three spellings of a pass
loadsgf ff3.sgf
14 printsgf
#? [.*;B\[ee\];W\[\];B\[\];W\[\].*]

# Cyberoro leaves out the first semicolon and keeps komi in KO.
loadsgf cyberoro.sgf
15 get_komi
#? [6\.5]
16 list_stones b
#? [E5]

loadsgf no-size.sgf
17 list_stones b
#? [T1]
