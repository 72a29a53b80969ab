-- What is in the game, and what happens in it. All state is in `game`, so all of it is saved.
local engine, rocks, game = ...
local Image, Sprite, Keys = engine.Image, engine.Sprite, rocks.Keys
local move, tween, call = engine.Move.create, engine.Tween.create, engine.Call.create
local forever = engine.Repeat.create
local WIDTH, HEIGHT = 640, 480

local function xy(x, y) return {x = x, y = y} end

local function sequence(...)
  local action = engine.Sequence.create()
  action.parts = {...}
  return action
end

local function body(class, shape, colour, size, health)
  local gauge = Sprite.create(Image.create("box", 0x6EE7A0), xy(size, 3))
  gauge.position.y = size / 2 + 5
  return class.create(Image.create(shape, colour), xy(size, size), health, gauge)
end

-- The copy has its own parts, its own actions and its own signals, and shares the images.
local function spawn(name, x, y)
  local node = game.prefabs[name]:clone()
  node.position = xy(x, y)
  game.stage.children:append(node)
  return node
end

local function set_up()
  local prefabs = game.prefabs
  prefabs.star = Sprite.create(Image.create("disc", 0xC8D0FF), xy(3, 3))
  prefabs.ground = rocks.Ground.create(Image.create("box", 0x2B3A55), xy(WIDTH, 24))
  prefabs.ship = body(rocks.Ship, "dart", 0x5CC8FF, 36, 10)
  prefabs.boulder = body(rocks.Rock, "boulder", 0xA08C78, 60, 3)
  prefabs.pebble = body(rocks.Rock, "boulder", 0xC9B29B, 30, 1)
  prefabs.shot = rocks.Shot.create(Image.create("disc", 0xFFE066), xy(6, 14))
  prefabs.shot:run(sequence(move(55, xy(0, -8)), call("remove")))
  prefabs.spark = Sprite.create(Image.create("disc", 0xFF8C42), xy(7, 7))
  prefabs.spark:run(sequence(tween(30, "opacity", 0), call("remove")))
  for _ = 1, 40 do
    local frames = game:random(30, 90)
    local twinkle = sequence(tween(frames, "opacity", 0.2), tween(frames, "opacity", 1))
    spawn("star", game:random(0, WIDTH), game:random(0, HEIGHT)):run(forever(twinkle))
  end
  spawn("ground", WIDTH / 2, HEIGHT - 12)
  game.ship = spawn("ship", WIDTH / 2, HEIGHT - 54)
end

local function drop(rock)
  local drift = (game:random(60, WIDTH - 60) - rock.position.x) / HEIGHT
  local speed = 0.8 + math.min(game.score / 200, 2)
  rock:run(forever(move(1, xy(drift * speed, speed))))
  rock:run(tween(900, "angle", game:random(-900, 900)))
end

local function burst(node)
  for _ = 1, 12 do
    local velocity = xy(game:random(-30, 30) / 10, game:random(-30, 30) / 10)
    spawn("spark", node.position.x, node.position.y):run(move(30, velocity))
  end
  node:remove()
end

game.ticked:connect(function()
  local ship = game.ship
  if game.frame % 70 == 1 then drop(spawn("boulder", game:random(40, WIDTH - 40), -30)) end
  if not ship then return end
  local at = ship.position
  if game.keys & Keys.left ~= 0 then ship.position.x = math.max(at.x - 5, 20) end
  if game.keys & Keys.right ~= 0 then ship.position.x = math.min(at.x + 5, WIDTH - 20) end
  if game.keys & Keys.fire ~= 0 and game.frame % 8 == 0 then spawn("shot", at.x, at.y - 20) end
end)

game.touched:connect(function(rock, other)
  if not rocks.Shot.cast(other) then -- the ship or the ground
    burst(rock)
    if game.ship and game.ship:hit() then
      burst(game.ship)
      game.ship = nil
    end
    return
  end
  other:remove()
  if rock:hit() then
    game.score = game.score + 1
    for _ = 2, rock.health do drop(spawn("pebble", rock.position.x, rock.position.y)) end
    burst(rock)
  end
end)

-- A level from the editor may have groups, which are opened here, and rocks that are not yet falling.
local function start(group, x, y)
  while #group.children > 0 do
    local node = group.children[1]
    local at = xy(x + node.position.x, y + node.position.y)
    if Sprite.cast(node) then
      node.position = at
      game.stage.children:append(node) -- which takes it out of the group
      if rocks.Rock.cast(node) and #node.actions == 0 then drop(node) end
    else
      node:remove()
      start(node, at.x, at.y)
    end
  end
end

if game.prefabs:count() == 0 then
  set_up()
else
  local level = game.stage
  game.stage = engine.Node.create()
  start(level, level.position.x, level.position.y)
end
