# For editors and other tools. The workflow's own check also takes looser spellings, and knows the
# valid names: see docs/config.md.
$schema: https://json-schema.org/draft/2020-12/schema
title: sapsim's config
type: object
additionalProperties: false
properties:
  patch:
    description: Built-in patches, or the paths of patch files.
    $ref: "#/$defs/names"
    default: [article, "0.16", latest]
  pack:
    description: Packs, or the JSON files of weekly or custom ones. One that a patch lacks is skipped for that patch.
    $ref: "#/$defs/names"
    default: turtle
  chunks:
    description: Battle jobs for each rule set. `auto` is one for each core, from 2 to 8. No result depends on it.
    oneOf:
      - {type: integer, minimum: 1, maximum: 1000}
      - {const: auto}
    default: auto
  cross_play:
    description: Whether to fight each pack's best play against that of the other packs of its patch.
    type: boolean
    default: false
  variants:
    description: What-if rules by name, each run besides the plain rules.
    type: [object, "null"]
    propertyNames: {pattern: "^[A-Za-z0-9]([A-Za-z0-9._-]{0,58}[A-Za-z0-9])?$"}
    additionalProperties: {$ref: "#/$defs/variant"}
  league:
    description: How `snakemake league` learns whole runs.
    type: object
    default: {generations: 5, runs: 2500, seed: 1}
    additionalProperties: false
    properties:
      generations: {type: integer, minimum: 1, maximum: 200}
      runs: {type: integer, minimum: 1, maximum: 100000, description: For each generation.}
      seed:
        description: One seed, or a list of them with a league for each. The commands use the first.
        type: [integer, array]
        minimum: 0
        maximum: 4294967295
        items: {type: integer, minimum: 0, maximum: 4294967295}
        minItems: 1
        maxItems: 100
      start: {type: string, description: "`default` for the shipped agent, `scratch`, or a league's folder."}
      packs:
        description: The packs to play in place of the rule set's own, each with its share. `random` is a new weekly pack every few runs.
        type: object
        additionalProperties: {type: number, exclusiveMinimum: 0}
      opponents: {type: string, description: A field that is met in practice beside the league's own teams.}
  replays:
    description: A folder of the game's replays, for the target `replays`.
    type: [string, "null"]
  sweeps:
    description: Sets of one-number changes by name, for the target `balance`.
    type: [object, "null"]
    additionalProperties: {$ref: "#/$defs/sweep"}
  custom:
    description: Settings for rules of your own, in custom/*.smk.
    type: [object, "null"]

$defs:
  names:
    type: [string, number, array]
    items: {type: [string, number]}
    minItems: 1
  numbers:
    type: [integer, array]
    items: {type: integer}
  ability_numbers:
    type: object
    propertyNames: {enum: [attack, health, amount, count, uses]}
    additionalProperties: {$ref: "#/$defs/numbers"}
  sweep:
    type: object
    additionalProperties: false
    required: [pets]
    properties:
      patch: {$ref: "#/$defs/names", description: Only for these patches.}
      pack: {$ref: "#/$defs/names", description: Only for these packs.}
      pets: {$ref: "#/$defs/names", description: "The pets to change, or `all` of the shop's."}
      attack: {$ref: "#/$defs/numbers", description: Steps from the present attack.}
      health: {$ref: "#/$defs/numbers", description: Steps from the present health.}
      ability: {$ref: "#/$defs/ability_numbers", description: Steps from the ability's numbers.}
      set:
        description: New values, in place of steps.
        type: object
        additionalProperties: false
        properties:
          attack: {$ref: "#/$defs/numbers"}
          health: {$ref: "#/$defs/numbers"}
          ability: {$ref: "#/$defs/ability_numbers"}
  variant:
    type: object
    additionalProperties: false
    properties:
      patch: {$ref: "#/$defs/names", description: Only for these patches.}
      pack: {$ref: "#/$defs/names", description: Only for these packs.}
      add: {$ref: "#/$defs/names", description: Pets and foods to put in the pack.}
      remove: {$ref: "#/$defs/names", description: Pets and foods to take out of it.}
      tier_2_foods: {$ref: "#/$defs/names", description: All the foods of that tier.}
      tier_3_foods: {$ref: "#/$defs/names", description: All the foods of that tier.}
      tier_4_foods: {$ref: "#/$defs/names", description: All the foods of that tier.}
      tier_5_foods: {$ref: "#/$defs/names", description: All the foods of that tier.}
      tier_6_foods: {$ref: "#/$defs/names", description: All the foods of that tier.}
      pets: {type: object, description: Changed or new pets.}
      foods: {type: object, description: Changed or new foods.}
      perks: {type: object, description: Changed or new perks.}
      toys: {type: object, description: Changed or new toys.}
      pools: {type: object, description: Named lists of pets or perks to draw from.}
      switches: {type: object, additionalProperties: {type: boolean}}
      order: {type: array, description: The order in which waiting abilities fire.}
      shop: {type: object, description: Any of the six keys below.}
      gold: {type: integer, minimum: 0, maximum: 20}
      pet_slots: {type: integer, minimum: 1, maximum: 5}
      food_slots: {type: integer, minimum: 0, maximum: 2}
      price: {type: integer, minimum: 1, maximum: 20}
      roll_price: {type: integer, minimum: 1, maximum: 20}
      reward_choices: {type: integer, minimum: 1, maximum: 2}
