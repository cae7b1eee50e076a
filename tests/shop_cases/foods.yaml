# tests/test_shop_cases.py says how to read these.
foods:
  each:
    - case: x honey > feed NAME to 1 > x $
      names: >
        ambrosia baguette banana blueberry bok-choy brussels-sprout caramel carrot cashew-nut cauliflower cheese
        chocolate-cake churros cocoa-bean coconut cod-roe croissant cucumber donut durian easter-egg eggplant eucalyptus
        faint-bread fairy-dust fig fortune-cookie geechee-red-pea gingerbread-man golden-egg grapes guava health-potion
        honeydew-melon kiwano lemon lime love-potion macaron magic-beans maple-syrup melon-slice mild-chili nachos onion
        oyster-mushroom pancakes peanut peanut-butter pepper pie pineapple pita-bread popcorn potato radish rambutan rice
        salt sardinian-currant sausage seaweed skewer squash sudduth-tomato tomato unagi walnut white-okra white-truffle
        yggdrasil-fruit
      values: {cherries: cherry, strawberry-jam: strawberry}
    # The Mothman would notice an ailment that did not come from a can.
    - case: x, mothman > feed NAME to 1 > x $, mothman
      values:
        {canned-bloat: bloated, canned-burn: crisp, canned-cold: cold, canned-confusion: confused, canned-curse: cursed,
         canned-dazed: dazed, canned-icky: icky, canned-ink: inked, canned-silly: silly, canned-sleepy: sleepy,
         canned-spooky: spooked, canned-tasty: tasty, canned-toasty: toasty, canned-weak: weak, canned-web: webbed}
    - case: x 5/7, x > feed NAME to 1 > x $, x
      values:
        {asparagus: 5/7 value1, bacon: 7/7, better-chocolate: 7/9 L2, best-chocolate: 8/10 xp3, big-mana-potion: 5/7 mana6,
         better-cupcake: 11/13 temp6/6, best-cupcake: 14/16 temp9/9, blackberry: 6/9 blackberry, broccoli: 4/10,
         cake-slice: 7/9 temp2/2, celery: 5/13, chicken-leg: 8/10, cookie: 7/9 temp2/2, corncob: 6/7, cotton-candy: 8/9,
         drink-me-liquid: 3/12, eat-me-cake: 10/5, fried-shrimp: 8/6, holy-water: 9/11, just-right-porridge: 8/7,
         lasagna: 7/10, lollipop: 7/5, oblonot: 10/7, pretzel: 7/9, sandwich: 6/6, soup: 6/8, waffle: 5/10,
         wall-chicken: 8/7 weak}
    - case: x > buy NAME > x | choose toy $
      values:
        ferret-present: balloon stick
        better-ferret-present: balloon stick level2
        best-ferret-present: balloon stick level3
        lemur-present: plastic-saw radio tennis-ball
        better-lemur-present: plastic-saw radio tennis-ball level2
        best-lemur-present: plastic-saw radio tennis-ball level3
        gharial-present: foam-sword melon-helmet toy-gun
        better-gharial-present: foam-sword melon-helmet toy-gun level2
        best-gharial-present: foam-sword melon-helmet toy-gun level3
        puppy-present: cash-register oven-mitts toilet-paper
        better-puppy-present: cash-register oven-mitts toilet-paper level2
        best-puppy-present: cash-register oven-mitts toilet-paper level3
        sting-ray-present: camera flashlight stinky-sock
        better-sting-ray-present: camera flashlight stinky-sock level2
        best-sting-ray-present: camera flashlight stinky-sock level3
        mongoose-present: air-palm-tree peanut-jar television
        better-mongoose-present: air-palm-tree peanut-jar television level2
        best-mongoose-present: air-palm-tree peanut-jar television level3
  antarctic-krill: x | turn 5 > buy antarctic-krill; choose first > x | shop <perk-food 3> 1g
  avocado: x > buy avocado; next > x | gold 13
  bubble-tea: x | turn 5 > buy bubble-tea > x | tier-bonus 4 1/1
  canned-ailment: x > buy canned-ailment; choose first > x | shop canned-cold or x | shop canned-confusion
    or x | shop canned-ink or x | shop canned-silly
    or x | shop canned-toasty or x | shop canned-weak or x | shop canned-web
  carrot-parisier: x > feed carrot-parisier to 1; feed carrot-parisier to 1; feed carrot-parisier to 1 > x 4/7
  chickpea: crab 5/5, x, x > feed chickpea to 1 > <pet 2> 5/5, x 2/2, x 2/2
  cloudberry: x | gold 12 > feed cloudberry to 1; feed cloudberry to 1; feed cloudberry to 1; feed cloudberry to 1 > x 7/7
  coffee-bean:
    - swan L2 > feed coffee-bean to 1 > same | gold 9
    - x, monkey > feed coffee-bean to 2 > x 3/3, monkey
  cornucopia: x > buy cornucopia; choose first > x | shop free <food 6>
  flodebolle: x | shop fish, crab, apple > buy flodebolle > x | shop unlinked <pet 2>, unlinked <pet 3>, <food 2>
  holy-water: bad-dog 3/3 > feed holy-water to 1 > good-dog 3/3
  hot-dog: x, x, x > buy hot-dog > x 5/1, x 5/1, x or x 5/1, x, x 5/1 or x, x 5/1, x 5/1
  judean-date: x > buy judean-date > x | shop melon 2g, steak 2g
  kiwifruit: x > buy kiwifruit; next > x | free-rolls 2
  konpeito: crab 5/6 L2 honey > feed konpeito to 1 > <pet 3> 5/6 L2 honey
  lettuce: x, crab 1/1, dolphin 1/1, boar 1/1 | turn 3 > buy lettuce > x, crab 2/2, dolphin 2/2, boar 2/2
  orange: x, x, x > buy orange > x 1/5, x 1/5, x or x 1/5, x, x 1/5 or x, x 1/5, x 1/5
  peach-of-immortality: x, x > feed peach-of-immortality to 1; next; feed peach-of-immortality to 2 > x 3/3, x 4/4
  pretzel: skunk 1/1, boar > feed pretzel to 1 > skunk 5/5, boar
  rainbow-jelly: x, x > feed rainbow-jelly to 2 > same  # Turtle has pets that give perks
  ravioli: x honey, x weak, x > feed ravioli to 1; feed ravioli to 2; feed ravioli to 3 > x 3/3, x 3/3, x
  soft-ice: x, x, x, x, x > buy soft-ice > x 2/1, x 2/1, x 2/1, x 2/1, x 2/1
  soup: x | lives 1 > feed soup to 1 > x 4/4
  starfruit: x > buy starfruit; choose first > x | shop free <perk-food 5-6>
  stew: x, x, x > buy stew > x 1/3, x 1/3, x 1/3
  stronger-canned-ailment: x > buy stronger-canned-ailment; choose first > x | shop canned-bloat or x | shop canned-burn
    or x | shop canned-curse or x | shop canned-dazed or x | shop canned-icky
    or x | shop canned-sleepy
  taco: x, x, x > buy taco > x 3/1, x 3/1, x 3/1
  tofu:
    - x > feed pear to 1; buy tofu; buy tofu > x 3/3 | shop pear 2g, pear 2g
    - x, x | shop sleeping-pill 1g > feed sleeping-pill to 1; buy tofu > x | shop sleeping-pill 1g
    - x | shop full > feed pear to 1; next; buy tofu > x 3/3 | shop full
  vanilla-bean: x | shop fish, pig, x > buy vanilla-bean > x | shop fish 4/6, pig 6/4, x
  waffle: x, otter > feed waffle to 2 > x 1/2, otter
  water-of-youth: crab 5/6 > feed water-of-youth to 1 > <pet 2> 5/6 <perk 3>

perks:
  blackberry: seagull blackberry > buy x into place 2 > seagull blackberry, x 2/3 blackberry
  carrot: x carrot > next > x 2/2 carrot
  cauliflower: x 1/9 cauliflower > fight x, x > x 2/10 cauliflower
  croissant: x croissant > next > x 2/1 croissant
  cucumber: x cucumber > next > x 1/2 cucumber
  grapes: x grapes > next > same | gold 11
  liquorice: seagull liquorice > buy swan into place 2 > seagull liquorice, swan liquorice | gold 8
  magic-beans: x magic-beans > next > x golden-egg value4
  rice: x rice > sell 1 > empty | gold 13
  sardinian-currant: x sardinian-currant > next > same | gold 12
  sausage: x sausage > next > same | free-rolls 1
  sudduth-tomato: x 1/9 sudduth-tomato > fight x 1/3 > x 1/10 sudduth-tomato
  tasty: x 5/5 > fight x tasty > x 7/7
