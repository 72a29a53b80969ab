types:
  Hen: {extends: Egg}
  Egg: {extends: Hen}
