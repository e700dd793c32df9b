# Fixed and free placement of handicap stones.

boardsize 19
10 fixed_handicap 2
#? [D4 Q16]
clear_board
fixed_handicap 5
11 list_stones b
#? [D16 Q16 K10 D4 Q4]
clear_board
fixed_handicap 8
12 list_stones b
#? [D16 K16 Q16 D10 Q10 D4 K4 Q4]
boardsize 9
fixed_handicap 3
13 list_stones b
#? [C7 G7 C3]

# The engine places exactly as many as are asked for, and none on the edge while there is room.
boardsize 19
20 place_free_handicap 13
#? [([C-R]([3-9]|1[0-7]) ?){13}]
boardsize 3
21 place_free_handicap 8
#? [([A-C][1-3] ?){8}]

boardsize 9
set_free_handicap c3 G7 e5
30 list_stones b
#? [G7 E5 C3]
31 showboard
#? [(?s).*White to move.*]
