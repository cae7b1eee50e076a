# tests/test_shop_cases.py says how to read these.
pets:
  baboon: x, crab 1/1, dolphin 1/1, baboon | turn 3 > end > x, crab 2/2, dolphin 1/1, baboon
    or x, crab 1/1, dolphin 2/2, baboon
  beluga-whale:
    - beluga-whale 2/5 | shop fish, pig > feed apple to 1 > beluga-whale 3/6 swallowed:fish | shop pig
    - beluga-whale swallowed:fish | shop empty > feed konpeito to 1 > <pet 6> 2/5
    - beluga-whale | shop fish 9/9, pig > feed apple to 1; pill 1 > fish 2/3
    - beluga-whale L2 | shop fish, pig > feed apple to 1; pill 1 > fish 4/6 L2
  betta-fish: hedgehog, x 1/5 melon, betta-fish 2/9 > pill 1 > x 1/5 guava, betta-fish 2/7
  bird-of-paradise:
    - x, x, x, bird-of-paradise > feed honey to 1; feed honey to 2 > x honey, x honey, x, bird-of-paradise
    - x, x, x, bird-of-paradise > feed honey to 1; feed honey to 2; roll > x 2/2 honey, x 2/2 honey, x 2/2, bird-of-paradise
  blue-ringed-octopus: x, x 2/2 > buy blue-ringed-octopus into place 3 > x 2/2, x 3/3, blue-ringed-octopus
  catfish:
    - x, otter, catfish 4/6 > next > x 1/2, otter, catfish 4/6 or x, otter, catfish 4/7
    - x, catfish L2 > next > x 1/9, catfish L2
  cockatoo:
    - x, dolphin 1/1, crab 1/1 > buy cockatoo into place 4 > x, dolphin 3/3, crab 1/1, cockatoo
    - boar 50/50, x > buy cockatoo into place 3 > boar 50/50, x 3/3, cockatoo
  flying-fish: flying-fish > buy x into place 2 > flying-fish, x
  german-shepherd: german-shepherd 12/6 > buy x into place 2 > german-shepherd 12/6, x 4/1 temp3/0
  hercules-beetle:
    - x, x, hercules-beetle L2 > fight x; fight x; sell 3 > x 3/1, x 3/1
    - x, hercules-beetle > sell 2 > x
  lemming: lemming L2 > sell 1 > empty | gold 12 | next-gold 2
  magpie:
    - magpie L2 | gold 5 > end > same | gold 3 | next-gold 2
    - magpie L2 | gold 1 > next > same | gold 11
  manatee:
    - x, x, manatee 2/11 > end > x, x 3/2, manatee 2/6
    - manatee 2/13 temp0/2 > next > manatee 2/8
    - manatee 3/4 banana, sealion 1/1 > end > monkey 4/4, sealion 1/1
  manta-ray:
    - manta-ray > next > same | gold 12
    - x, x, x, x, manta-ray > next > same | gold 10
  oyster: oyster L2 > sell 1 > empty | gold 18
  sea-turtle: sea-turtle > buy x into place 2 > sea-turtle, x 1/3 temp0/2
  sealion: x, x, sealion, x, x > end > x 1/2, x 1/2, sealion, x 2/1, x 2/1
