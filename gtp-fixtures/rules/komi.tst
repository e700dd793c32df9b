# Each rule set has its komi, until one is set.

boardsize 9
1 get_komi
#? [7\.5]
kata-set-rules Korean
2 get_komi
#? [6\.5]
fixed_handicap 2
3 get_komi
#? [0\.5]
kata-set-rules New Zealand
4 get_komi
#? [0\.0]
clear_board
5 get_komi
#? [7\.0]
komi 3.5
kata-set-rules ing
clear_board
6 get_komi
#? [3\.5]

# Black wins ties under Ing rules.
loadsgf ../ending/finished.sgf
komi 7
kata-set-rules ing
7 final_score
#? [B\+0]

# Each group pays two points, and both sides have one.
komi 0
kata-set-rules stone-scoring
8 final_score
#? [B\+7]

# A search does not outlive the komi that it was made for.
loadsgf ../ending/finished.sgf
9 genmove b
#? [pass]
undo
komi 30.5
10 genmove b
#? [resign]

# The old Chinese opening is placed on request only.
boardsize 19
kata-set-rules ancient-chinese
clear_board
11 list_stones w
#? []
tengen-diagonal_stones
12 list_stones b
#? [Q16 D4]
13 list_stones w
#? [D16 Q4]
