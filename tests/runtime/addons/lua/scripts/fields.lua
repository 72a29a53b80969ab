-- Types, and fields that hold one value.
require "testing"

test("create takes what it takes in C", function()
  local node = Node.create("a")
  same(node.name, "a"); same(node.serial, 7); same(node.op, "+"); same(host.count(node), 1)
  same(world.Rock.create("r", 2).weight, 2.0)
  local pair = world.Pair.create(node, parts.Gear.create(), function() end)
  same(pair.left, node); same(pair.gear.metal, "iron"); same(host.count(node), 2)
  refused("'name': string expected, got nil", Node.create)
  refused("too many arguments for a new Node: it takes 1", Node.create, "a", "b")
  refused("'gear': Gear expected, got Node", world.Pair.create, node, node, print)
  refused("a hook refused", Node.create, "refused")
  same(host.count(node), 2)
  same(world.Shape.create, nil); same(parts.Solid.create, nil)
  refused("the program has no module 'nowhere'", host.open, "nowhere")
end)

test("each integer takes its own range and no more", function()
  local numbers = world.Numbers.create()
  local ranges = {i8 = {-128, 127}, i16 = {-32768, 32767}, i32 = {-(1 << 31), (1 << 31) - 1},
                  u8 = {0, 255}, u16 = {0, 65535}, u32 = {0, (1 << 32) - 1},
                  i64 = {math.mininteger, math.maxinteger}, u64 = {0, math.maxinteger}}
  for name, range in pairs(ranges) do
    for side, edge in ipairs(range) do
      numbers[name] = edge
      same(numbers[name], edge)
      contains(host.printed(numbers), ("%s: %d"):format(name, edge))
      local beyond = edge + (side == 1 and -1 or 1)
      if (beyond < edge) == (side == 1) then refuses(numbers, name, beyond, "does not fit") end
    end
    numbers[name] = 3.0
    same(numbers[name], 3)
    for _, wrong in ipairs{0.5, 0 / 0, math.huge, -math.huge, 2.0 ^ 64, -2.0 ^ 64} do
      refuses(numbers, name, wrong, "does not fit")
    end
    if name ~= "u64" then refuses(numbers, name, "1", name) end
    refuses(numbers, name, nil, "got nil")
    refuses(numbers, name, true, "got boolean")
  end
  refuses(numbers, "i64", 2.0 ^ 63, "does not fit int64")
end)

test("a uint64 beyond Lua's integers is digits", function()
  local numbers = world.Numbers.create()
  numbers.u64 = "18446744073709551615"
  same(numbers.u64, "18446744073709551615")
  refuses(numbers, "u64", 2.0 ^ 63, "does not fit uint64")
  for _, wrong in ipairs{"18446744073709551616", "", "-1", " 9223372036854775808", "1e19"} do
    refuses(numbers, "u64", wrong, "uint64")
  end
end)

test("reals and bools", function()
  local numbers = world.Numbers.create()
  numbers.f32, numbers.f64, numbers.on = 1, 0.1, true
  same(numbers.f32, 1.0); same(numbers.f64, 0.1); same(numbers.on, true)
  numbers.f32 = -math.huge
  same(numbers.f32, -math.huge)
  numbers.f32 = 0 / 0
  assert(numbers.f32 ~= numbers.f32)
  refuses(numbers, "f32", 1e39, "does not fit float")
  numbers.f32, numbers.f64 = 1 << 24, 1 << 62
  refuses(numbers, "f32", (1 << 24) + 1, "16777217 does not fit float")
  refuses(numbers, "f64", (1 << 53) + 1, "does not fit double")
  refuses(numbers, "f64", "1", "double expected, got string")
  refuses(numbers, "on", 1, "bool expected"); refuses(numbers, "on", nil, "bool expected")
end)

test("a NUL is kept, or refused where C would cut it off", function()
  local node = Node.create("a")
  node.name, node.note, node.data = "a\0b", LONG .. "\0", "\0\255"
  same(node.name, "a\0b"); same(node.note, LONG .. "\0"); same(node.data, "\0\255")
  same(Node.create("a\0b").name, "a\0b"); same(node:echo("\0a"), "\0a")
  refused("NUL", node.words.append, node.words, "a\0b")
  refused("NUL", node.tags.add, node.tags, "a\0b")
  refused("NUL", node.scores.get, node.scores, "a\0b")
  refused("NUL", node.greet, node, "a\0b", "+")
  refuses(node, "name", 1, "string expected, got number"); refuses(node, "name", nil, "got nil")
end)

test("enums are texts, and flags are bits", function()
  local node = Node.create("a")
  for _, spelling in ipairs{"-", "less", -4, world.Op["-"]} do
    node.op = "+"
    node.op = spelling
    same(node.op, "-")
  end
  for _, wrong in ipairs{"*", "-\0", 1, 0.5} do refuses(node, "op", wrong, " Op") end
  node.sides = world.Side.left | world.Side.top
  same(node.sides, 5)
  node.sides = "right"
  same(node.sides, 2)
  refuses(node, "sides", 8, "does not fit Side"); refuses(node, "sides", -1, "does not fit Side")
  same(parts.Metal.gold, "gold")
end)

test("nil is an absent optional", function()
  local node = Node.create("a")
  local samples = {lifetime = 2.5, note = "", data = "", sides = 0, next = Node.create("b"),
                   parent = node, any = values.RefNull.create(), gear = parts.Gear.create(),
                   solid = world.Rock.create("r", 1), id = world.Id.create_none()}
  for name, sample in pairs(samples) do
    same(node[name], nil)
    node[name] = sample
    same(node[name], sample)
    node[name] = nil
    same(node[name], nil)
  end
  assert(node:equal(Node.create("a")))
end)

test("an object must be of the field's class", function()
  local node, rock = Node.create("a"), world.Rock.create("r", 1)
  node.next = rock
  same(node.next, rock); assert(rawequal(node.next, rock))
  refuses(node, "next", parts.Gear.create(), "'next': Node expected, got Gear")
  refuses(node, "solid", node, "Solid expected, got Node")
  for _, wrong in ipairs{{}, 1, "a", print, io.stdout, node.position, node.children} do
    refuses(node, "any", wrong, "object expected")
  end
  refuses(world.Pair.create(node, parts.Gear.create(), print), "left", nil, "Node expected, got nil")
  same(Node.cast(rock), rock); same(world.Rock.cast(node), nil); same(Node.cast(1), nil)
  same(parts.Solid.cast(rock), rock); same(parts.Solid.cast(node), nil)
end)

test("readonly goes all the way down, and externs are closed", function()
  local node = Node.create("a")
  refuses(node, "serial", 7, "'serial' is readonly")
  refuses(node, "anchor", {x = 1, y = 1}, "readonly"); refuses(node, "history", {}, "readonly")
  refused("'anchor' is readonly", function() node.anchor.x = 1 end)
  refused("'history' is readonly", function() node.history[1] = 1 end)
  for _, verb in ipairs{"append", "insert", "set", "remove", "remove_at", "clear", "sort", "reserve"} do
    refused("readonly", node.history[verb], node.history, 1, 1)
  end
  same(listed(node.history), "1=1 2=2")
  refuses(node, "handle", nil, "extern"); refused("extern", function() return node.handle end)
  refused("extern", world.Opener.create(print), 1); refused("extern", world.Finder.create(print))
  refuses(node, "grow", 1, "'grow' is a method")
end)

test("a struct is a live view", function()
  local node = Node.create("a")
  node.position = {x = 1, y = 2}
  local view = node.position
  view.x = 3
  same(listed(view), "x=3.0 y=2.0"); contains(host.printed(node), "x: 3")
  local copy = view:clone()
  view.y = 9
  same(copy.y, 2.0); same(type(copy), "table")
  node.box = {low = view}
  assert(node.points ~= view and node.box.low == view and node.box.high ~= view)
  same(node.box.high.x, 1.0); same(node.box.op, "-")
  local high = node.box.high
  high.y = 4
  node.position = high
  view = node.position
  same(view.y, 4.0)
  refuses(node, "position", {y = 8}, "the Vec2 lacks 'x'")
  refuses(node, "position", {x = 8}, "the Vec2 lacks 'y'")
  refuses(node, "position", {x = 8, y = 8, z = 8}, "Vec2 has no member 'z'")
  refuses(node, "position", {8, 8}, "no member '1'")
  refuses(node, "position", node.box, "Vec2 expected, got Box")
  refuses(node, "box", {low = {x = 8, y = "8"}}, "'y': float expected")
  refused("no member 'z'", function() return view.z end)
  node.box = nil
  same(high.y, 4.0)
  node = nil
  settle()
  same(view.x, 1.0) -- a view keeps its object
end)

test("a large struct with an array in it", function()
  local cells = {}
  for i = 1, 40 do cells[i] = i end
  local sheet = world.Sheet.create({cells = cells, ends = Node.create("a").corners})
  sheet.more:append(sheet.huge)
  sheet.more[1].cells[40] = 0.5
  same(sheet.huge.cells[40], 40.0); same(#sheet.huge.cells, 40)
  sheet.huge.cells = sheet.more[1].cells
  same(sheet.huge:clone().cells[40], 0.5)
  sheet.more[1].ends[2].y = 3
  same(sheet.more[1]:clone().ends[2].y, 3.0); same(sheet.more[1].ends[1].y, 0.0)
  refuses(sheet, "huge", {cells = {1}}, "40 items expected, got 1")
end)

test("a union has one case", function()
  local id = world.Id.create_number(7)
  same(id:case(), "number"); same(id.number, 7); same(id.text, nil); same(id.none, nil)
  id.text = LONG
  same(listed(id), "text=" .. LONG)
  id.place = {x = 1, y = 2}
  local place = id.place
  id.node = Node.create("a")
  refused("old value", function() place.x = 1 end)
  refuses(id, "number", "7", "int64 expected"); refuses(id, "node", nil, "Node expected")
  refuses(id, "none", false, "true expected")
  id.none = true
  assert(id:equal(world.Id.create_none())); same(id.none, true); same(world.Id.create, nil)
end)

test("wrappers and the standard values", function()
  local path = world.Path.create()
  path:append({x = 1, y = 2}); path[2] = path[1]; path[2].x = 5
  same(#path, 2); same(path.value[2].x, 5.0); same(world.Score.create(3).value, 3)
  local dictionary = values.RefDictionary.create()
  dictionary:put("count", values.RefString.create("many"))
  same(dictionary:get("count").value, "many"); same(dictionary:count(), 1)
end)

test("methods are virtual, and take and give every kind", function()
  local node, rock = Node.create("a"), world.Rock.create("r", 20)
  same(node:grow(8), 4); same(rock:grow(8), 2); same(Node.grow(rock, 8), 2)
  same(rock:radius(), 2.0); same(parts.Solid.radius(rock), 2.0); same(node.radius, nil)
  same(node:greet("hello", "less"), "hello - a")
  same(node:moved({x = 1, y = 2}).y, 2.0); same(node:echo(""), "")
  same(node:pick(), nil); same(node:pick(rock), rock)
  same(node:label(), nil); same(node:label("x"), "x")
  local child = node:spawn("b")
  same(child.parent, node); same(host.count(child), 1); same(node:spawn("refused"), nil)
  refused("Node expected, got number", node.grow, 1, 1)
  refused("Solid expected, got Node", parts.Solid.radius, node)
  refused("Node expected, got Vec2", node.grow, node.position, 1)
  refused("'by': int32 expected, got nil", node.grow, node)
  refused("does not fit int32", node.grow, node, 1 << 31)
end)

test("clone, equal and pairs", function()
  local node = Node.create("a")
  node.children:append(node:spawn("b"))
  local copy = node:clone()
  assert(copy ~= node and copy:equal(node) and not copy:equal(nil))
  same(copy.children[1].parent, copy)
  refused("refused", world.Lock.create().clone, world.Lock.create())
  local gear = parts.Gear.create()
  gear.own = 1
  same(listed(gear), "metal=iron teeth=8 own=1"); same(getmetatable(gear), "Gear")
end)
