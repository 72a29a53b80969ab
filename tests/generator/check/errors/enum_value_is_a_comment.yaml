enums:
  Colour:
    - #fff
