# tests/test_shop_cases.py says how to read these.
pets:
  shima-enaga: x strawberry, shima-enaga > feed sleeping-pill to 1 > shima-enaga 2/2 tally1, shima-enaga 3/4 used1
  alpaca: alpaca > buy x into place 2; buy x into place 3 > alpaca, x 2/2 xp1, x
  bass:
    - pig 4/4 L2, pig, x L2, bass > sell 4 > pig 5/5 xp3, pig, x L2
    - pig 4/4 L2, bass > pill 2 > pig 5/5 xp3
  capybara:
    - capybara | shop frozen kept x, x > sell 1 > empty | shop frozen x, x 2/2
    - capybara L2 | shop frozen x, frozen x > roll > same | has frozen x, frozen x, <pet 1>+2/2
  cardinal:
    - x honey, x melon, cardinal | turn 5 > end > x honey, x melon, cardinal honey | shop frozen honey 2g
    - x honey, x garlic, x, cardinal L2 | turn 5 > end > x honey, x garlic, x, cardinal L2 garlic | shop frozen garlic 1g
  cassowary: x, cassowary 5/2 > feed strawberry to 1; feed honey to 2 > x strawberry, cassowary 6/3 honey temp1/0
  clownfish: x 2/2 xp1, clownfish > buy x onto 1 > x 5/5 L2, clownfish
  dumbo-octopus:
    - dumbo-octopus | shop full > roll; roll > same | shop full
    - dumbo-octopus | turn 9 > roll; roll; roll > same | has <food 3-5> 2g or same | has <food 3-5> 0g
  elk: x, pig, elk > end > x, pig value2, elk
  fairy-armadillo:
    - hedgehog, fairy-armadillo 2/6 > pill 1 > fairy-ball 2/6
    - fairy-armadillo 20/49 L2 temp0/4 > fight x > fairy-armadillo 20/49 L2
  hamster: hamster > roll; roll; roll; roll > same | gold 8
  jellyfish: x 2/2 xp1, jellyfish 3/3 > buy x onto 1 > x 3/3 L2, jellyfish 4/4
  leech: x 1/5, x 1/5, leech 2/3 L2 > end > x 1/5, x 1/3, leech 2/5 L2
  okapi: okapi 2/3 > roll; roll; roll; roll; roll; roll > okapi 7/8 temp5/5
  orangutan:
    - x 1/3, x 1/2, orangutan 1/4 > end > x 1/3, x 1/5, orangutan 1/4
    - x 1/9, orangutan 1/4 > end > x 1/9, orangutan 1/7
  ostrich:
    - x, ostrich > roll > same
    - x, ostrich used3 | shop frozen x, frozen x, frozen x, frozen x | turn 5 > roll > x 1/3, ostrich
  platypus:
    - platypus > sell 1 > beaver 3/2, duck 3/2
    - platypus L2 > pill 1 > beaver 6/4 L2, duck 6/4 L2
  praying-mantis: x, x 1/50, praying-mantis 7/2, x > next > x, praying-mantis 9/4
  real-velociraptor: hedgehog, x 1/5 melon, real-velociraptor 6/9 > pill 1 > x 1/5 melon, real-velociraptor 6/7
  shoebill: x strawberry, x strawberry, x, shoebill > next > x strawberry, x 5/5, x, shoebill
  siamese:
    - x, x, siamese, x | shop apple > end > x, x 2/1, siamese, x 2/1
    - x, siamese | shop apple 2g > end > x 2/2, siamese
  starfish:
    - x, x 9/9 L3, starfish > sell 2 > x 2/2, starfish
    - x, x 10/9 L3, starfish > sell 2 > x 4/4, starfish
    - x, x 10/9 L2, starfish > sell 2 > x, starfish
