# tests/test_shop_cases.py says how to read these.
pets:
  california-condor: quail-chick, california-condor > feed honey to 1 > quail 2/4 honey, california-condor 12/8
  amami-rabbit:
    - amami-rabbit 1/4 L2 > fight x 1/9 > amami-rabbit 3/4 L2
    - amami-rabbit 1/3 > fight dolphin > amami-rabbit 2/3  # though it faints first
  amsterdam-albatross: x, amsterdam-albatross > feed konpeito to 1; next > <pet 2> 3/3, amsterdam-albatross
  angelshark: x 3/1, x 1/3, angelshark L2 > end > x 5/1, x 1/5, angelshark L2
  araripe-manakin: x, araripe-manakin 3/3 > feed konpeito to 1 > <pet 2> 1/1, araripe-manakin 3/5 temp0/2
  blue-throated-macaw:
    - x, blue-throated-macaw > feed konpeito to 1 > <pet 2> 4/1 temp3/0, blue-throated-macaw
    - blue-throated-macaw, x > feed konpeito to 2 > blue-throated-macaw, <pet 2> 1/4 temp0/3
  blue-whale: x, blue-whale, x L2 > next > blue-whale | gold 17 | bonus 2/2
  bonobo: crab 3/3, x, bonobo 3/3 > next > crab 3/3, x, crab 3/3
  giant-tortoise:
    - giant-tortoise 9/49 L2 > end > giant-tortoise 8/53 L2
    - giant-tortoise 50/70 > buy giant-tortoise onto 1 > giant-tortoise 50/71 xp1
  hawaiian-monk-seal: x, x, x 9/9, hawaiian-monk-seal > fight x 1/3 > x 1/3, x 1/3, x 9/9, hawaiian-monk-seal
  helmeted-hornbill: x 1/5, x 5/1, x 2/3, helmeted-hornbill > end > x 3/5, x 5/3, x 4/3, helmeted-hornbill
  ili-pika: x 1/3, ili-pika > feed konpeito to 1 > <pet 2> 1/4 temp0/1, ili-pika
  proboscis-monkey: x, dolphin 5/6, proboscis-monkey > next > x, <pet 3> 5/6, proboscis-monkey
  red-panda:
    - empty | turn 3 > buy red-panda into place 1 > red-panda | choose species <pet 3> <pet 3> <pet 3>
    - empty | turn 3 > buy red-panda into place 1; choose first > <pet 3> 4/4
  saola: x 5/1, x 3/1, x 4/1, saola 2/2 L2 > end > x 4/3, x 3/1, x 3/3, saola 2/2 L2
  spoon-billed-sandpiper: x, spoon-billed-sandpiper, x 5/1, x > next > x, spoon-billed-sandpiper, x 5/3, x
  weasel:
    - weasel L2 > fight x 50/50 > same | gold 12
    - weasel > pill 1 > empty | next-gold 1
