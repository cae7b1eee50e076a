# The foods of patch 0.46 beyond those of turn 1 and of Turtle. The pools by tier hold all that any shop sells.
pools:
  tier-1-foods:
    [apple, asparagus, bacon, blueberry, canned-ailment, cashew-nut, cookie, egg, fresh-water, gros-michel-banana,
     health-potion, honey, macaron, mana-potion, nachos, peach, pumpkin, strawberry, unagi, walnut]
  tier-2-foods:
    [antarctic-krill, bok-choy, broccoli, caramel, cherries, chocolate-cake, churros, cloudberry, cod-roe, cupcake,
     faint-bread, fairy-dust, fried-shrimp, kiwifruit, lime, meat-bone, radish, rice, sleeping-pill, sudduth-tomato,
     wall-chicken]
  tier-3-foods:
    [avocado, blackberry, brussels-sprout, bubble-tea, cake, carrot-parisier, croissant, cucumber, fig, garlic,
     geechee-red-pea, gingerbread-man, just-right-porridge, lettuce, lollipop, pineapple, ravioli, salad-bowl, sandwich,
     sausage, seaweed, squash, water-of-youth, white-truffle]
  tier-4-foods:
    [ambrosia, baguette, banana, bread, canned-food, cauliflower, cheese, chickpea, donut, drink-me-liquid, eat-me-cake,
     fortune-cookie, grapes, maple-syrup, onion, oyster-mushroom, pear, pie, potato, salt, soup, stronger-canned-ailment,
     vanilla-bean, waffle]
  tier-5-foods:
    [big-mana-potion, carrot, chili, chocolate, cocoa-bean, cotton-candy, durian, easter-egg, eggplant, flodebolle,
     honeydew-melon, kiwano, lasagna, lemon, love-potion, magic-beans, oblonot, pepper, stew, strawberry-jam, sushi, taco,
     tofu]
  tier-6-foods:
    [celery, chicken-leg, cornucopia, hot-dog, judean-date, konpeito, melon, mushroom, orange, pancakes,
     peach-of-immortality, pita-bread, pizza, popcorn, pretzel, rainbow-jelly, sardinian-currant, soft-ice, starfruit,
     steak, tomato, white-okra, yggdrasil-fruit]
  perk-foods: {of: any-foods, effect: perk}
  late-perk-foods: {of: perk-foods, tiers: [5, 6], without: [eggplant, love-potion]}
  krill-foods:
    {of: perk-foods,
     without: [blackberry, blueberry, bread, cauliflower, chocolate-cake, churros, cocoa-bean, donut, eggplant, geechee-red-pea,
               gros-michel-banana, kiwano, love-potion, macaron, maple-syrup, mushroom, onion, oyster-mushroom, pineapple, potato,
               rice, strawberry-jam, white-truffle]}
  cornucopia-foods: {of: tier-6-foods, without: [cornucopia, judean-date, rainbow-jelly]}
  youth-perks: [brussels-sprout, cake, croissant, cucumber, fig, garlic, gingerbread-man, sausage, seaweed, squash]
  jelly-perks:
    [carrot, chili, durian, easter-egg, honeydew-melon, lemon, magic-beans, melon, pancakes, pepper, pita-bread, popcorn,
     sardinian-currant, steak, tomato, white-okra, yggdrasil-fruit]
  weak-cans: [canned-cold, canned-confusion, canned-ink, canned-silly, canned-toasty, canned-weak, canned-web]
  strong-cans: [canned-bloat, canned-burn, canned-curse, canned-dazed, canned-icky, canned-sleepy]
  cans:
    [canned-bloat, canned-burn, canned-cold, canned-confusion, canned-curse, canned-dazed, canned-icky, canned-ink,
     canned-silly, canned-sleepy, canned-toasty, canned-weak, canned-web]
  perk-pets:
    [axolotl, bear, beetle, betta-fish, bilby, brain-cramp, budgie, cardinal, chipmunk, crane, doberman, elephant-seal,
     fur-bearing-trout, green-sea-turtle, hare, hummingbird, koala, ladybug, marine-iguana, mink, mole, ox,
     painted-terrapin, panther, pheasant, quoll, raccoon, real-velociraptor, reindeer, sauropod, scorpion, seagull,
     snapping-turtle, tabby-cat, tahr, toucan, tree, turtle, walrus, whale-shark, white-bellied-heron, yeti-crab]
  pack-perk-pets: {of: pack, among: perk-pets}

foods:
  # They change stats
  bacon: {emoji: 🥓, effect: buff, attack: 2}
  best-cupcake: {emoji: 🧁, effect: buff, attack: 9, health: 9, temporary: true}
  better-cupcake: {emoji: 🧁, effect: buff, attack: 6, health: 6, temporary: true}
  broccoli: {emoji: 🥦, effect: buff, attack: -1, health: 3}
  cake-slice: {emoji: 🍰, effect: buff, attack: 2, health: 2, temporary: true}
  carrot-parisier: {emoji: 🥕, effect: buff, attack: 3}
  celery: {effect: buff, health: 6}
  chicken-leg: {emoji: 🍗, effect: buff, attack: 3, health: 3}
  cloudberry: {effect: buff, attack: 1, health: 1, per: 3 if bought % 3 == 2 else 1}
  cookie: {emoji: 🍪, effect: buff, attack: 2, health: 2, temporary: true}
  cotton-candy: {effect: buff, attack: 3, health: 2}
  drink-me-liquid: {effect: buff, attack: "-min(attack - 1, 2)", health: "3 + min(attack - 1, 2)"}
  eat-me-cake: {effect: buff, attack: "3 + min(health - 1, 2)", health: "-min(health - 1, 2)"}
  fried-shrimp: {emoji: 🍤, effect: buff, attack: 3, health: -1}
  geechee-red-pea: {emoji: 🫘, effect: buff, health: 3}
  holy-water:
    {effect: buff, attack: 4, health: 4, provided: species != "bad-dog",
     then: {effect: transform, pet: good-dog, provided: species == "bad-dog"}}
  hot-dog: {emoji: 🌭, shared: true, effect: buff, attack: 4, target: random_ally, below_limit: true, count: 2}
  just-right-porridge: {effect: buff_lower, amount: 3}
  lasagna: {effect: buff, attack: 2, health: 3}
  lettuce:
    {emoji: 🥬, shared: true, effect: buff, attack: 1, health: 1, target: random_ally, below_limit: true, count: 3,
     where: target.tier >= shop_tier}
  lollipop: {emoji: 🍭, price: 2, effect: set, attack: health, health: attack}
  oblonot: {effect: buff_lower, amount: 5}
  orange: {emoji: 🍊, shared: true, effect: buff, health: 4, target: random_ally, below_limit: true, count: 2}
  peach-of-immortality: {emoji: 🍑, effect: buff, attack: 2 + bought, health: 2 + bought}
  pretzel: {emoji: 🥨, effect: buff, attack: 2, health: 2, per: "1 if count(allies, pet.tier < 4) else 2"}
  ravioli: {effect: buff, attack: 2, health: 2, provided: perk or ailment, then: {effect: remove_perk}}
  sandwich: {emoji: 🥪, price: 1, effect: set, attack: (attack + health + 1) / 2, health: (attack + health + 1) / 2}
  soft-ice: {emoji: 🍦, shared: true, effect: buff, attack: 1, target: allies}
  soup: {emoji: 🍲, effect: buff, attack: 1, health: 1, per: 3 if lives == 1 else 1}
  stew: {emoji: 🥘, shared: true, effect: buff, health: 2, target: random_ally, count: 3, by: target.attack < 50 or target.health < 50}
  taco: {emoji: 🌮, shared: true, effect: buff, attack: 2, target: random_ally, count: 3, by: target.attack < 50 or target.health < 50}
  wall-chicken: {emoji: 🍗, effect: buff, attack: 3, then: {effect: perk, perk: weak}}

  # They change a pet in other ways
  asparagus: {effect: raise_value, amount: 1}
  best-chocolate: {emoji: 🍫, effect: experience, amount: 3}
  better-chocolate: {emoji: 🍫, effect: experience, amount: 2}
  big-mana-potion: {effect: mana, amount: 6}
  chickpea:
    {effect: transform, pet: pack-but-blue-whale, tier: tier,
     then: {effect: buff, target: random_friend, below_limit: true, count: 2, attack: 1, health: 1}}
  coffee-bean: {effect: activate, fires: ability}
  konpeito: {effect: transform, pet: pack, tier: tier + 1}
  rainbow-jelly:
    {effect: perk, perk: jelly-perks, target: allies, where: target.ahead >= 0, provided: not size("pack-perk-pets")}
  waffle:
    {emoji: 🧇, effect: activate, fires: buy, provided: buy_ability,
     then: {effect: buff, health: 3, provided: not buy_ability}}
  water-of-youth: {effect: transform, pet: pack, tier: tier, then: {effect: perk, perk: youth-perks}}

  # They act on the shop
  antarctic-krill: {shared: true, effect: stock, food: krill-foods, tier: shop_tier, choices: 2, amount: 1}
  avocado: {emoji: 🥑, shared: true, effect: next_gold, amount: 3}
  bubble-tea: {emoji: 🧋, shared: true, effect: buff, target: later_shop_pets, tier: shop_tier + 1, attack: 1, health: 1}
  canned-ailment: {shared: true, price: 1, effect: stock, food: weak-cans, choices: 2}
  cornucopia: {shared: true, effect: stock, food: cornucopia-foods, choices: 3}
  flodebolle:
    {shared: true, effect: transform, target: shop_pets, pet: pack, tier: target.tier + 1,
     then: {effect: transform, target: shop_foods, food: pack-foods, tier: target.tier + 1}}
  judean-date: {shared: true, effect: stock, food: steak, amount: 2, then: {effect: stock, food: melon, amount: 2}}
  kiwifruit: {emoji: 🥝, shared: true, effect: next_rolls, amount: 2}
  starfruit: {shared: true, effect: stock, food: late-perk-foods, choices: 3}
  stronger-canned-ailment: {shared: true, price: 1, effect: stock, food: strong-cans, choices: 2}
  tofu: {shared: true, effect: stock, like: last_food, amount: 2}
  vanilla-bean: {shared: true, effect: buff, target: left_shop_pet, count: 2, attack: 2, health: 3}

  # They give a perk
  ambrosia: {effect: perk, perk: ambrosia}
  baguette: {emoji: 🥖, effect: perk, perk: baguette}
  banana: {emoji: 🍌, effect: perk, perk: banana}
  blackberry: {effect: perk, perk: blackberry}
  blueberry: {emoji: 🫐, effect: perk, perk: blueberry}
  bok-choy: {emoji: 🥬, effect: perk, perk: bok-choy}
  brussels-sprout: {effect: perk, perk: brussels-sprout}
  caramel: {effect: perk, perk: caramel}
  carrot: {emoji: 🥕, effect: perk, perk: carrot}
  cashew-nut: {effect: perk, perk: cashew-nut}
  cauliflower: {effect: perk, perk: cauliflower}
  cheese: {emoji: 🧀, effect: perk, perk: cheese}
  cherries: {emoji: 🍒, effect: perk, perk: cherry}
  chocolate-cake: {emoji: 🍰, effect: perk, perk: chocolate-cake}
  churros: {effect: perk, perk: churros}
  cocoa-bean: {effect: perk, perk: cocoa-bean}
  coconut: {emoji: 🥥, effect: perk, perk: coconut}
  cod-roe: {effect: perk, perk: cod-roe}
  croissant: {emoji: 🥐, effect: perk, perk: croissant}
  cucumber: {emoji: 🥒, effect: perk, perk: cucumber}
  donut: {emoji: 🍩, effect: perk, perk: donut}
  durian: {effect: perk, perk: durian}
  easter-egg: {effect: perk, perk: easter-egg}
  eggplant: {emoji: 🍆, effect: perk, perk: eggplant}
  eucalyptus: {effect: perk, perk: eucalyptus}
  faint-bread: {effect: perk, perk: faint-bread}
  fairy-dust: {effect: perk, perk: fairy-dust}
  fig: {effect: perk, perk: fig}
  fortune-cookie: {emoji: 🥠, effect: perk, perk: fortune-cookie}
  gingerbread-man: {effect: perk, perk: gingerbread-man}
  golden-egg: {effect: perk, perk: golden-egg}
  grapes: {emoji: 🍇, effect: perk, perk: grapes}
  guava: {effect: perk, perk: guava}
  health-potion: {effect: perk, perk: health-potion}
  honeydew-melon: {emoji: 🍈, effect: perk, perk: honeydew-melon}
  kiwano: {effect: perk, perk: kiwano}
  lemon: {emoji: 🍋, effect: perk, perk: lemon}
  lime: {effect: perk, perk: lime}
  love-potion: {effect: perk, perk: love-potion}
  macaron: {effect: perk, perk: macaron}
  magic-beans: {effect: perk, perk: magic-beans}
  maple-syrup: {effect: perk, perk: maple-syrup}
  melon-slice: {effect: perk, perk: melon-slice}
  mild-chili: {effect: perk, perk: mild-chili}
  nachos: {effect: perk, perk: nachos}
  onion: {emoji: 🧅, effect: perk, perk: onion}
  oyster-mushroom: {effect: perk, perk: oyster-mushroom}
  pancakes: {emoji: 🥞, effect: perk, perk: pancakes}
  peanut: {emoji: 🥜, effect: perk, perk: peanut}
  peanut-butter: {effect: perk, perk: peanut-butter}
  pepper: {effect: perk, perk: pepper}
  pie: {emoji: 🥧, effect: perk, perk: pie}
  pineapple: {emoji: 🍍, effect: perk, perk: pineapple}
  pita-bread: {effect: perk, perk: pita-bread}
  popcorn: {emoji: 🍿, effect: perk, perk: popcorn}
  potato: {emoji: 🥔, effect: perk, perk: potato}
  radish: {effect: perk, perk: radish}
  rambutan: {effect: perk, perk: rambutan}
  rice: {emoji: 🍚, effect: perk, perk: rice}
  salt: {emoji: 🧂, effect: perk, perk: salt}
  sardinian-currant: {effect: perk, perk: sardinian-currant}
  sausage: {effect: perk, perk: sausage}
  seaweed: {effect: perk, perk: seaweed}
  skewer: {effect: perk, perk: skewer}
  squash: {effect: perk, perk: squash}
  sudduth-tomato: {effect: perk, perk: sudduth-tomato}
  tomato: {emoji: 🍅, effect: perk, perk: tomato}
  unagi: {effect: perk, perk: unagi}
  walnut: {effect: perk, perk: walnut}
  white-okra: {effect: perk, perk: white-okra}
  white-truffle: {effect: perk, perk: white-truffle}
  yggdrasil-fruit: {effect: perk, perk: yggdrasil-fruit}
  strawberry-jam: {price: 1, effect: perk, perk: strawberry}

  # They give an ailment, which sets off no ability
  canned-bloat: {emoji: 🥫, effect: perk, perk: bloated}
  canned-burn: {emoji: 🥫, effect: perk, perk: crisp}
  canned-cold: {emoji: 🥫, effect: perk, perk: cold}
  canned-confusion: {emoji: 🥫, effect: perk, perk: confused}
  canned-curse: {emoji: 🥫, effect: perk, perk: cursed}
  canned-dazed: {emoji: 🥫, effect: perk, perk: dazed}
  canned-icky: {emoji: 🥫, effect: perk, perk: icky}
  canned-ink: {emoji: 🥫, effect: perk, perk: inked}
  canned-silly: {emoji: 🥫, effect: perk, perk: silly}
  canned-sleepy: {emoji: 🥫, effect: perk, perk: sleepy}
  canned-spooky: {emoji: 🥫, effect: perk, perk: spooked}
  canned-tasty: {emoji: 🥫, effect: perk, perk: tasty}
  canned-toasty: {emoji: 🥫, effect: perk, perk: toasty}
  canned-weak: {emoji: 🥫, effect: perk, perk: weak}
  canned-web: {emoji: 🥫, effect: perk, perk: webbed}

  # A toy pet stocks its present while the team has a toy
  ferret-present: {emoji: 🎁, shared: true, effect: choose_toy, toy: ferret-toys, level: 1}
  better-ferret-present: {emoji: 🎁, shared: true, effect: choose_toy, toy: ferret-toys, level: 2}
  best-ferret-present: {emoji: 🎁, shared: true, effect: choose_toy, toy: ferret-toys, level: 3}
  lemur-present: {emoji: 🎁, shared: true, effect: choose_toy, toy: lemur-toys, level: 1}
  better-lemur-present: {emoji: 🎁, shared: true, effect: choose_toy, toy: lemur-toys, level: 2}
  best-lemur-present: {emoji: 🎁, shared: true, effect: choose_toy, toy: lemur-toys, level: 3}
  gharial-present: {emoji: 🎁, shared: true, effect: choose_toy, toy: gharial-toys, level: 1}
  better-gharial-present: {emoji: 🎁, shared: true, effect: choose_toy, toy: gharial-toys, level: 2}
  best-gharial-present: {emoji: 🎁, shared: true, effect: choose_toy, toy: gharial-toys, level: 3}
  puppy-present: {emoji: 🎁, shared: true, effect: choose_toy, toy: puppy-toys, level: 1}
  better-puppy-present: {emoji: 🎁, shared: true, effect: choose_toy, toy: puppy-toys, level: 2}
  best-puppy-present: {emoji: 🎁, shared: true, effect: choose_toy, toy: puppy-toys, level: 3}
  sting-ray-present: {emoji: 🎁, shared: true, effect: choose_toy, toy: sting-ray-toys, level: 1}
  better-sting-ray-present: {emoji: 🎁, shared: true, effect: choose_toy, toy: sting-ray-toys, level: 2}
  best-sting-ray-present: {emoji: 🎁, shared: true, effect: choose_toy, toy: sting-ray-toys, level: 3}
  mongoose-present: {emoji: 🎁, shared: true, effect: choose_toy, toy: mongoose-toys, level: 1}
  better-mongoose-present: {emoji: 🎁, shared: true, effect: choose_toy, toy: mongoose-toys, level: 2}
  best-mongoose-present: {emoji: 🎁, shared: true, effect: choose_toy, toy: mongoose-toys, level: 3}
