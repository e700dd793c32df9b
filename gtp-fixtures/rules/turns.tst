# The colour given always decides who moves, and a pass is a move but a resignation is not.

boardsize 19
play w D4
play white Q16
genmove w
genmove w
1 list_stones w
#? [(\w+\s+){3}\w+]
2 list_stones b
#? []

clear_board
play b D4
play w pass
undo
3 list_stones b
#? [D4]
undo
4 list_stones b
#? []

loadsgf ../ending/finished.sgf
komi 30.5
play w F4
5 genmove b
#? [resign]
undo
6 list_stones w
#? [!.*F4.*]
