# Strict about its own moves, lenient about the opponent's.

# White has just taken two stones. B1 takes one back and repeats the board.
boardsize 7
gogui-play_sequence b B1 w A2 b C2 w B2 b D1 w E5 b A1 w C1
1 reg_genmove b
#? [!B1]
2 is_legal b B1
#? [0]
kata-set-rules chinese-tournament
3 is_legal b B1
#? [0]
kata-set-rules aga
4 is_legal b B1
#? [1]
kata-set-rules japanese
5 is_legal b B1
#? [1]
kata-set-rules chinese
play b B1
6 list_stones w
#? [E5 A2 B2]

# Undo brings back stones, prisoners and the history of positions.
undo
7 is_legal b B1
#? [0]
8 captures b
#? [0]
undo
9 captures w
#? [0]
10 list_stones b
#? [C2 A1 B1 D1]

# Suicide
clear_board
gogui-play_sequence b A1 w A2 w B2 w C1
11 is_legal b B1
#? [0]
12 reg_genmove b
#? [!B1]
kata-set-rules nz
13 is_legal b B1
#? [1]
play b B1
14 list_stones b
#? []

# A triple ko that nobody leaves
loadsgf triple-ko.sgf
gogui-play_sequence b C8 w B5 b C2 w B8 b C5 w B2
gogui-play_sequence b C8 w B5 b C2 w B8 b C5 w B2
15 final_score
#? [Void]
kata-set-rules chinese-tournament
16 final_score
#? [0]
