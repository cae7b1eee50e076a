# tests/test_shop_cases.py says how to read these.
toys:
  balloon:
    - x, x [balloon] > next > same | toy-turns 1
    - x, x, x [balloon L2] > next; next > x 2/2, x 2/2, x
  candelabra: x [candelabra] > buy x into place 2; buy x into place 3; buy x into place 4 > x 2/2, x 2/2, x 2/2, x 2/2
  cash-register:
    - empty [cash-register] > next; next > disabled-gold-fish 7/7 value3
    - empty [cash-register L2] > next; next; sell 1 > empty | gold 18
  excalibur: x, x [excalibur L2] > end > x, x 3/3 [excalibur L2]
  flashlight: x, x [flashlight] > next; next > x 6/6, x
  glass-shoes: x, x, x, x [glass-shoes] > pill 1; pill 2; pill 3 > x 2/2
  golden-harp: x [golden-harp] | gold 14 > feed apple to 1; feed apple to 1; feed apple to 1; feed apple to 1; roll; roll > x 6/6
  holy-grail: x [holy-grail L2] | shop full | toy-turns 1 > next > x | shop full, free holy-water, free holy-water
  lock-of-hair: x, x [lock-of-hair L2] > feed apple to 1; feed apple to 1; feed apple to 1 > x 6/6, x 3/3
  magic-carpet: empty [magic-carpet L2] > buy x into place 1 > x 3/1 [magic-carpet L2]
  magic-lamp: x 2/2 xp1 [magic-lamp] > buy x onto 1 > x 4/4 L2 [magic-lamp]
  magic-mirror: x, x [magic-mirror] > feed konpeito to 1; feed konpeito to 2 > <pet 2> 2/2, <pet 2> 2/2
  melon-helmet: x, x, x [melon-helmet L2] > next; next > x melon, x melon, x
  oven-mitts: x [oven-mitts] | shop full | toy-turns 1 > next > x | shop full, free chicken-leg
  pickaxe:
    - x [pickaxe] > roll; roll; roll; roll; roll; roll > same
    - x [pickaxe] > roll; roll; roll; roll; roll; roll; roll > x 2/2
  radio: x, x [radio L2] > next; next > x 1/3, x 1/3
  red-cape: african-wild-dog 3/9, x [red-cape] > fight x, x > african-wild-dog 4/10, x 2/2
  rosebud: x 2/2 xp1, x 2/2 xp1 [rosebud] > buy x onto 1; buy x onto 2 > x 4/4 L2, x 4/4 L2
  television: x, x [television] > next; next > x 3/3, x 3/3
  treasure-chest: x [treasure-chest L2] > next; next > x | has free <pet 4> 8/8 L3
  treasure-map: x [treasure-map L2] > next; next > x [treasure-chest L2]
  winged-sandals: x [winged-sandals L2] > next > same | free-rolls 2
