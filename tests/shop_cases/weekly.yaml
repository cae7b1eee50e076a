# tests/test_shop_cases.py says how to read these.
pets:
  tand-and-tand: tandgnost, tandgrisner > merge 2 into 1 > tand-and-tand 6/6 [thunder-hammer]
  # Tiers 1 and 2
  albino-squirrel: albino-squirrel | shop x, pear > sell 1 > empty | shop x, <food> 2g, <food> 2g, <food> 2g
  amphisbaena:
    - x, x, amphisbaena | turn 3 > end > x, x 2/1, amphisbaena
    - x, amphisbaena L2 | turn 4 > end > x 1/3, amphisbaena L2
  duckling: duckling L2 | shop fish, pig > sell 1 > empty | shop fish 2/7, pig
  farmer-chicken: x, x 1/3, x 3/1, farmer-chicken L2 > end > x, x 2/3, x 3/2, farmer-chicken L2
  frigatebird: x, x, frigatebird > feed wall-chicken to 1; feed wall-chicken to 2 > x 4/1 rice, x 4/1 weak, frigatebird
  gibbon:
    - gibbon, x, x, x | turn 2 > next > gibbon, x 1/2, x 1/2, x
    - gibbon, x | turn 3 > next > same
  golden-beetle:
    - golden-beetle 9/3 > sell 1 > empty | gold 12
    - golden-beetle 10/3 > sell 1 > empty | gold 14
  quoll: quoll L2 > sell 1; choose first > empty | shop <food 1> 1g, <food 1> 1g
  silverfish: silverfish L2 > sell 1 > empty | gold 16 | next-gold -2
  sphinx: empty > buy sphinx into place 1 > sphinx | choose toy magic-carpet magic-lamp
  spotted-handfish: spotted-handfish | shop full > next > same | shop full, <can>
  termite: termite 9/4 L2 | turn 4 > next > termite 5/4 L2
  umbrella-bird: x, x, umbrella-bird > end > x, x dazed, umbrella-bird
  vervet: vervet L2 > next > vervet L2 [microwave-oven L2]
  warf: x, warf > feed mana-potion to 2 > x, warf mana3
  yak: yak 3/5 L2 > end > yak 7/3 L2

  # Tiers 3 and 4
  ahuizotl: ahuizotl L2 > end > ahuizotl L2 [ocarina L2]
  andrewsarchus: andrewsarchus 5/4 | shop frozen x 9/9, fish 4/6, pig > end > andrewsarchus 7/7 temp2/3 | shop frozen x 9/9, pig
  barnacle:
    - barnacle 1/3 > end > barnacle 2/4 xp1
    - barnacle > roll; end > same
  bloodhound: fish, ant, bloodhound > sell 1; sell 2 > bloodhound | shop fish
  blue-footed-booby:
    - groundhog L3, groundhog L3, blue-footed-booby, x > fight x 50/50 > groundhog L3, groundhog L3, blue-footed-booby, x melon-slice
    - blue-footed-booby, x > fight x 50/50 > same
    - groundhog L3, groundhog L3, blue-footed-booby L2, x > fight x 50/50 > groundhog L3, groundhog L3, blue-footed-booby L2, x melon-slice spare1
  centipede: centipede 1/4 > buy dolphin into place 2; buy x into place 3 > centipede 4/7 temp3/3, dolphin, x
  crow: crow L2 | shop x > sell 1 > empty | shop x, better-chocolate 3g
  deer-lord: x, x 9/50, deer-lord L2 > end > x, deer-lord L2 | shop frozen free bacon, frozen free bacon
  emperor-tamarin: emperor-tamarin 10/7 | shop x, pig > sell 1 > empty | shop x 4/3, pig
  fairy: empty > buy fairy into place 1 > fairy | choose toy nutcracker tinder-box
  farmer-cat: x 1/3, x 3/1 > buy farmer-cat into place 3 > x 2/3, x 3/2, farmer-cat
  flying-squirrel: flying-squirrel 3/3 [stick L2] > next; next > flying-squirrel 5/3 [stick]
  foo-dog: empty | turn 5 > buy foo-dog into place 1 > foo-dog | tier-bonus 4 0/2
  gazelle: swan 9/9 L2, gazelle 2/3 > next > swan 9/9 L2, gazelle 6/5 temp4/2
  gelada:
    - x, gelada 4/5 > feed apple to 2 > x, gelada 5/6
    - x, x, gelada 4/5 > feed apple to 3; feed apple to 3 > x 3/3, x 3/3, sleeping-gelada 6/7
  great-potoo: yak 3/5, great-potoo 3/3 > end > yak 5/4, great-potoo 3/6 temp0/3
  jerboa: x, jerboa 1/3 > feed pear to 2; feed apple to 2; feed apple to 2 > x 2/2, jerboa 5/7
  jewel-caterpillar: groundhog L2, jewel-caterpillar, x, x, x > fight x 50/50 > groundhog L2, jewel-caterpillar, x, x value1, x value1
  mimic: x, x, x, mimic > fight x 50/50 > same | gold 11
  musk-ox: x, musk-ox 2/4 > pill 1 > musk-ox 3/6 temp1/2
  old-mouse: old-mouse L2 > next; choose first > old-mouse L2 [candelabra L2] or old-mouse L2 [glass-shoes L2]
    or old-mouse L2 [golden-harp L2] or old-mouse L2 [lock-of-hair L2] or old-mouse L2 [magic-mirror L2]
    or old-mouse L2 [pickaxe L2] or old-mouse L2 [red-cape L2] or old-mouse L2 [rosebud L2]
  pegasus: x, x, pegasus > buy x into place 4 > x 2/1 temp1/0, x 2/1 temp1/0, pegasus, x 2/1 temp1/0
  poodle-moth: x, poodle-moth > feed konpeito to 1 > <pet 2> 1/1, poodle-moth
  quail: x, quail-chick 4/6 L2 > feed honey to 2 > x 5/5, quail 4/6 L2 honey
  quail-chick: x, x, quail-chick 2/4 > feed apple to 3 > x 3/3, x, quail 3/5
  queen-bee:
    - x honey, queen-bee > pill 1 > bee 4/4, queen-bee
    - x honey, queen-bee 9/6, queen-bee 2/6 > pill 1 > bee 4/4, queen-bee 9/6
    - queen-bee > buy x into place 2 > queen-bee, x
  rootling: x 1/7, x 1/8, x, rootling 1/8 > end > x 2/8, x 1/8, x 2/2, rootling 1/8
  sage-grouse: x, x strawberry, x strawberry, sage-grouse > sell 1; sell 2; sell 3 > sage-grouse | gold 16
  sarcastic-fringehead: sarcastic-fringehead 4/7 | shop fish, pig > feed apple to 1 > sarcastic-fringehead 5/8 swallowed:fish | shop pig
  sea-anemone: x, fish, pig, sea-anemone > sell 2; sell 3 > x 2/2, sea-anemone
  seagull: seagull melon > buy x into place 2; buy x into place 3 > seagull melon, x melon, x
  silkie-chicken: x, silkie-chicken > feed wall-chicken to 1 > x 4/1 <perk 1>, silkie-chicken
  sleeping-gelada: x, gelada 6/7 L2 > feed apple to 2; feed apple to 2 > x 5/5, sleeping-gelada 8/9 L2
  sugar-glider:
    - sugar-glider | shop full > next > same | shop full, free cupcake
    - sugar-glider 3/5 L2 > next; feed better-cupcake to 1 > sugar-glider 9/11 L2 temp6/6 | gold 10
  tandgnost: x, tandgrisner 2/6, tandgnost 6/2 L2 > end > x, tandgrisner 2/12, tandgnost 9/2 L2
  tandgrisner: x, tandgrisner 2/6, tandgnost 6/2 > end > x, tandgrisner 2/9, tandgnost 9/2
  trout: x L2, x value2, x, trout 3/3 > sell 1; sell 2; sell 3 > trout 3/8
  wasp:
    - wasp 6/3 | turn 2 > next > wasp 9/3
    - wasp 6/3 | turn 3 > next > same
  yeti-crab: hedgehog, x 1/5 melon, yeti-crab 3/9 > pill 1 > x 1/5 melon-slice, yeti-crab 3/7

  # Tiers 5 and 6
  adult-flounder: x, flounder 4/6 L2 > feed apple to 2; feed apple to 2 > x 3/3 L2, adult-flounder 6/8 L2
  akhlut: akhlut mana2, x, x > fight x 50/50 > akhlut mana1, x 5/5, x
  brahma-chicken: brahma-chicken, mosquito 2/2, x > fight x 50/50 > brahma-chicken, mosquito 3/3, x
  chimpanzee: x 1/3, chimpanzee > feed corncob to 1; feed apple to 1 > x 4/5, chimpanzee
  coconut-crab:
    - coconut-crab 4/8 > feed apple to 1; feed apple to 1 > coconut-crab 6/10 coconut expires1
    - coconut-crab 4/8 > feed apple to 1; feed apple to 1; next > coconut-crab 6/10
  dragonfly: x, x, x 3/3 L2, x 6/6 L3, dragonfly > end > x 2/2, x, x 4/4 L2, x 7/7 L3, dragonfly
    or x, x 2/2, x 4/4 L2, x 7/7 L3, dragonfly
  estemmenosuchus: estemmenosuchus > feed wall-chicken to 1; pill 1 > <pet> 4/4
  farmer-dog: x 1/5, x 5/1, farmer-dog L2 > end > x 3/5, x 5/3, farmer-dog L2
  flounder:
    - flounder 2/4, x, x, x > feed apple to 1; feed apple to 1 > adult-flounder 4/6, x, x 2/2 xp1, x 2/2 xp1
    - flounder 3/5 xp1 > feed apple to 1; feed apple to 1 > adult-flounder 5/7  # by a record
  fox:
    - fox 6/4 | shop apple, pear > end > fox 8/6 | shop apple | gold 10
    - fox 7/4, fox 6/4 | shop apple, pear > end > fox 9/6, fox 7/5 | shop empty
    - fox 8/6 L2 | shop pear > end > fox 12/10 L2 | shop empty
  giant-isopod:
    - giant-isopod, x, x > pill 1 > x 1/3, x 1/3
    - groundhog 2/2 L2, giant-isopod, x, x > fight x 50/50; pill 2 > groundhog 2/5 L2, x 1/4, x 1/4
  hammerhead-shark:
    - x L3, hammerhead-shark > next > same | gold 13
    - x L2, hammerhead-shark L3 > next > same | gold 10
  hooded-seal: crab 5/6 L2, hooded-seal > feed konpeito to 1 > crab 5/6, hooded-seal
  jersey-devil: x L3, x L3, x L2, jersey-devil > sell 1; sell 3; next; sell 2; buy x into place 1 > x 3/3 temp2/2, jersey-devil
  komodo: x, x 3/3, komodo, x > end > x 2/2, x 4/4, komodo, x or x 4/4, x 2/2, komodo, x
  leviathan:  # the Fish levels up, and so gives +1/+1
    leviathan 6/10 > next > fish 8/8 L2, leviathan 7/11
  lioness: x, crab, x, lioness > sell 1; sell 2; sell 3 > lioness | tier-bonus 1 1/1, tier-bonus 2 1/1
  locust: locust > feed apple to 1; fight x 50/50 > locust 4/4
  markhor: groundhog L3, groundhog L3, markhor, x, x > fight x 50/50 > groundhog L3, groundhog L3, markhor, x 3/3, x 3/3
  moose:
    - x, moose | shop frozen x, fish, crab, frozen apple > end > x 1/7, moose | shop x, fish, crab, apple
    - x, moose | turn 3 | shop frozen crab > end > same | shop frozen crab
  polar-bear: polar-bear | shop frozen x > next > same | has frozen x 5/5
  poodle: x, x, crab 1/1, boar 1/1, poodle > end > x 2/2, x, crab 2/2, boar 2/2, poodle or x, x 2/2, crab 2/2, boar 2/2, poodle
  questing-beast: questing-beast L2 > sell 1 > empty | choose toy excalibur holy-grail level2
  siberian-husky: x, x honey, x, x, siberian-husky > end > x 2/2, x honey, x 2/2, x 2/2, siberian-husky
  silver-fox: silver-fox 1/50 > fight x 1/9 > same | gold 13
  small-one: x 1/5 > buy small-one into place 2 > x 1/3, small-one
  vampire-squid: x weak, x weak, x cold, x honey, vampire-squid > end > x 2/3 weak, x weak, x 2/3 cold, x honey, vampire-squid or x weak, x 2/3 weak, x 2/3 cold, x honey, vampire-squid
  venus-flytrap: venus-flytrap > fight fish 50/50; sell 1; choose fish > empty | has fish 2g
  winter-spirit: x, x, x, winter-spirit > end > x, x mana5, x mana5, winter-spirit
  zebra:
    - x > buy zebra into place 2 > x 3/3, zebra
    - x, zebra L2 > sell 2 > x 5/5

  # Tokens
  great-one: x 1/9 > buy great-one into place 2 > x 1/4, great-one
  salmon: x > buy salmon into place 2 > x, salmon
