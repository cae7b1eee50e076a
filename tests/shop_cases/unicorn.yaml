# tests/test_shop_cases.py says how to read these.
pets:
  abomination:
    - abomination | shop frozen x, cricket, ant > end > abomination copy:cricket | shop frozen x, ant
    - abomination L2 | shop ant, ant, cricket > end > abomination L2 copy:ant copy:cricket | shop ant
    - abomination | shop cricket > next > same
  amalgamation: amalgamation > buy x into place 2 > amalgamation, x 4/1 spooked mana4
  bad-dog: empty > buy bad-dog into place 1 > bad-dog | choose toy evil-book pandoras-box
  baku:
    - x weak, x cold, x honey, baku | turn 2 > end > x 1/2, x 1/2, x honey, baku
    - x weak, baku | turn 3 > end > same
  behemoth:
    - behemoth 49/50 L2 > end > behemoth 53/54 L2
    - behemoth 70/80 > buy behemoth onto 1 > behemoth 71/81 xp1
    - behemoth, behemoth 100/60 > merge 2 into 1 > behemoth 100/61 xp1
    - behemoth 80/80, frog L3, x > sell 2 > behemoth 1/1, x 50/50
    - abomination 60/55 copy:behemoth > next > abomination 50/50
  bigfoot: bigfoot L2 > fight x 50/50 > same | free-rolls 2
  cyclops:
    - x 2/2 xp1, x 2/2 xp1, cyclops > buy x onto 1; buy x onto 2 > x 4/4 xp3 mana2, x 3/3 L2 mana2, cyclops tally1
    - cyclops tally1, cyclops xp1 > merge 1 into 2 > cyclops 4/7 L2 tally1  # its count outlasts a level-up
  griffin: empty > buy griffin into place 1 > griffin | choose toy treasure-map winged-sandals
  loveland-frogman:
    - x, loveland-frogman > fight x 1/9 > same
    - african-wild-dog 3/2, loveland-frogman > fight x, x > african-wild-dog 4/4, loveland-frogman
  lucky-cat:
    - lucky-cat 2/3 xp1 > buy lucky-cat onto 1 > lucky-cat 5/6 L2 | next-gold 2
    - lucky-cat, quetzalcoatl L3 > end > lucky-cat 13/14 L3, quetzalcoatl L3 | next-gold 6
    - lucky-cat 5/6 xp4 > buy lucky-cat onto 1 > lucky-cat 10/11 L3 | next-gold 4
  mothman: x, mothman 3/3 > feed wall-chicken to 1 > x 4/1 weak, mothman 4/4 temp1/1
  ouroboros: ouroboros | shop frozen x, frozen x > roll; roll > same | has <pet 1>+2/2 temp2/2
  pixiu:
    - pixiu mana4 > pill 1 > empty | next-gold 3
    - pixiu mana3 > pill 1 > empty
    - pixiu mana4 > fight x 50/50 > pixiu mana2 | gold 13
  quetzalcoatl:
    - skunk, dolphin 1/1, quetzalcoatl > end > skunk, dolphin 3/3 L2, quetzalcoatl
    - x 6/6 L3, x 6/6 L3, x, quetzalcoatl > end > x 6/6 L3, x 6/6 L3, x 3/3 L2, quetzalcoatl
  skeleton-dog: skeleton-dog, x > fight x 50/50 > skeleton-dog, x 2/2
  team-spirit: x 2/2 xp1, x, team-spirit > buy x onto 1 > x 4/4 L2, x 2/2, team-spirit
  unicorn: x, x, unicorn > feed wall-chicken to 1; feed wall-chicken to 2 > x 6/3, x 4/1 weak, unicorn
  worm-of-sand:
    - x, x, worm-of-sand, x > roll; roll; roll; roll; roll; end > x, x 2/2, worm-of-sand, x 2/2
    - x, worm-of-sand [rolls 12] > end > x 3/3, worm-of-sand
  wyvern: x 2/2 xp1, wyvern > buy x onto 1 > x 3/3 L2, wyvern | shop linked-1 <pet 2>, linked-1 <pet 2>, linked-1 <pet 2>
  yeti: okapi 2/3, yeti | shop full > next > okapi 6/7 temp4/4, yeti | gold 10
