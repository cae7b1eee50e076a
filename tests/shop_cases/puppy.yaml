# tests/test_shop_cases.py says how to read these.
pets:
  each:
    - case: NAME L2 > next > same | choose toy $ level2
      values:
        ferret: balloon stick
        lemur: plastic-saw radio tennis-ball
        gharial: foam-sword melon-helmet toy-gun
        puppy: cash-register oven-mitts toilet-paper
        sting-ray: camera flashlight stinky-sock
        mongoose: air-palm-tree peanut-jar television
  anglerfish:
    - x > fight fish, pig; buy anglerfish into place 2; choose pig > x, anglerfish | has free pig
    - x > fight anglerfish, pig; buy anglerfish into place 2; choose first > x, anglerfish | has free pig
  axolotl: x, axolotl 2/5 > feed honey to 1; feed honey to 2; next > x 2/2 honey, axolotl 3/6 honey
  bilby: hedgehog, x 1/5 melon, bilby 2/9 > pill 1 > x 1/5 garlic, bilby 2/7
  buffalo: x, x, buffalo 4/4 > sell 1; sell 2 > buffalo 8/8 temp4/4
  caterpillar: caterpillar 1/1 > next; next > caterpillar 3/3 L2
  chicken: chicken L2 > next; next > same | bonus 4/4
  dromedary: dromedary | shop frozen fish, frozen pig, frozen x, frozen apple > next > same
    | shop frozen fish 3/4, frozen pig 5/2, frozen x, frozen apple
  elephant-seal: x, x, x, elephant-seal > feed honey to 4; feed garlic to 4
    > x 5/5 temp4/4, x 5/5 temp4/4, x 5/5 temp4/4, elephant-seal garlic
  goat: goat > buy x into place 2; buy x into place 3; buy x into place 4 > goat, x, x, x | gold 3
  gold-fish: gold-fish L2 > next; next; sell 1 > empty | gold 16
  hatching-chick:
    - x, x, hatching-chick > end > x, x 4/4 temp3/3, hatching-chick
    - x, hatching-chick L2 > next > x 3/3, hatching-chick L2
    - x, hatching-chick L3 > end > x 2/2 xp1, hatching-chick L3
  ladybug: x, ladybug 2/2 > feed honey to 1; feed honey to 2 > x honey, ladybug 6/2 honey temp4/0
  llama:
    - llama 3/5 > end > llama 4/7
    - x, x, x, x, llama > end > same
  lobster: lobster > buy x into place 2; next > lobster, x 2/3
  mosasaurus: x, x, mosasaurus, x [stick] > next; next > x, x 3/4, mosasaurus, x 3/4
  owl: owl L2 > next > mouse 2/4 L2, owl L2
  purple-frog:
    - purple-frog > buy swan into place 2; buy swan into place 3 > purple-frog, swan, swan | gold 5
  sauropod:
    - x, sauropod | gold 12 > feed honey to 1; feed honey to 2; feed garlic to 1; feed garlic to 2
      > x garlic, sauropod garlic | next-gold 3
    - toucan garlic, x garlic, sauropod > fight x 50/50 > toucan garlic, x garlic, sauropod | gold 11  # a held perk counts
  tabby-cat: x, x, tabby-cat > feed honey to 3 > x 1/2 temp0/1, x 1/2 temp0/1, tabby-cat honey
  tropical-fish: x, x, tropical-fish L2, x > next > x, x 1/3, tropical-fish L2, x 1/3
  tyrannosaurus: skunk 1/1, rhino 1/1, boar 1/1, tyrannosaurus > next > skunk 1/1, rhino 3/3, boar 3/3, tyrannosaurus
  whale-shark:
    - whale-shark 2/6 > feed honey to 1 > whale-shark 3/7
    - whale-shark 2/6 > feed wall-chicken to 1 > whale-shark 6/7
