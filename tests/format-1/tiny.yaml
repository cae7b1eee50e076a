base: "0.16"
shop: {gold: 6}
switches: {level_up_reward: false}
packs:
  turtle: {pets: [ant, cricket, mosquito]}
