types:
  Car: {fields: {engine: Engine}}
  Engine:
    fields:
      car: {type: weak<Car>, inverse: engine}
