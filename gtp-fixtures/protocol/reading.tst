# GNU Go's reading commands.
#
#  9 . . . O X . . . .
#  8 O O O O X . . . .
#  7 X X X X X . . . .
#  6 . . . . . . . . .
#  5 . . . . . . . . .
#  4 . . . . . . . . .
#  3 . . . . . . X X .
#  2 . . . . . X O . .
#  1 . . . . . . . . .
#    A B C D E F G H J
boardsize 9
set_position w A8 w B8 w C8 w D8 w D9 b E9 b E8 b A7 b B7 b C7 b D7 b E7 b G3 b H3 b F2 w G2
1 owl_attack A8
#? [1 B9]
2 owl_defend D9
#? [1 B9]
3 dragon_status A8
#? [critical B9 B9]
4 attack G2
#? [1 (H2|G1|PASS)]
5 attack A7
#? [0]
6 defend A7
#? [1 PASS]
play b B9
7 owl_defend A8
#? [0]
8 owl_attack A8
#? [1 PASS]
9 dragon_status A8
#? [dead]
10 dragon_status
#? [B9: \w+\s+D9: \w+\s+E9: alive.*]
undo
play w B9
11 owl_attack A8
#? [0]
12 dragon_status A8
#? [alive]

# Six points in the corner with one outside liberty are a ko.
set_position w A7 w B7 w C7 w D7 w D8 w D9 b E9 b E8 b E7 b E6 b D6 b C6 b B6 b A5 b B5
13 owl_attack A7
#? [[23] B9]
