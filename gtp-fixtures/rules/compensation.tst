# White's points for handicap stones follow the rules, which are Chinese until others are stated.

boardsize 7
komi 5.5
set_free_handicap B6 B2
gogui-play_sequence w E7 b D7 w E6 b D6 w E5 b D5 w E4 b D4 w E3 b D3 w E2 b D2 w E1 b D1
gogui-play_sequence w F6 b A6 w G6 b C6 w F2 b A2 w G2 b C2 w G7 b B7 w G1 b B1
1 final_score
#? [W\+0\.5]
kgs-rules aga
2 final_score
#? [B\+0\.5]
kgs-rules chinese
3 final_score
#? [W\+0\.5]
kgs-rules new_zealand
4 final_score
#? [B\+1\.5]
