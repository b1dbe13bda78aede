# What the songs corpus takes from three Project Gutenberg songbooks.
credit: |
  # Songs from The Baby's Opera and The Baby's Bouquet (Walter Crane) and Finger Plays (Emilie Poulsson).
  # Music transcribed by Linda Cantoni for Project Gutenberg. Public domain in the USA.

# By book number. Left out: the back cover, songs in French or German, and two with irregular bars (fly, looby).
songs:
  "25418": >-
    baabaa bopeep cockrobin danceababy dickory dingdong drfaustus frogcrow frogwooing girls hushaby
    jackandjill jackhorner jollymiller kingarthur kingcole lavender mrsbond mulberry mylady myprettymaid
    natural nuttree oranges overthehills plough puss sixpence stpaul swine threeblindmice threechildren
    threeships tom warmhands xmas
  "25432": >-
    aikendrum billypringle buyabroom carrioncrow charley fairyship fourpresents hotcrossbuns jollytester
    littlecocksparrow littledisaster littleman littlewoman londonbridge lucylocket margerydaw northwind
    oldmanleather oldwomanblanket oldwomannorwich paper polly pussycat scarecrow threelittlekittens
  "24912": >-
    baby bread butter caterpillar corn counting hen lambs littleboy littleplant merry mice mill pigs pussy
    santa sparrows squirrel

left_out_verses:
  24912/counting: [2] # irregular bars
  24912/sparrows: [3] # a third line under a passage that is played twice

# Model-chosen beats, in quarter notes, where the rule's level is not the one at which the song is chanted.
beats:
  24912/mice: 2
  25418/frogcrow: 3
  25418/kingcole: 2
  25418/plough: 1
  25418/warmhands: 1
  25432/billypringle: 2
