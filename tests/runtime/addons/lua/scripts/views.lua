-- What a script has read keeps its value when the script overwrites the place that it came from.
require "testing"

local function xy(x) return {x = x, y = 0} end
local function by_x(a, b) return a.x < b.x end

local function xs(points)
  local found = {}
  for _, point in ipairs(points) do found[#found + 1] = math.tointeger(point.x) end
  return table.concat(found, " ")
end

local function swaps(a, a_key, b, b_key)
  a[a_key], b[b_key] = xy(1), xy(2)
  a[a_key], b[b_key] = b[b_key], a[a_key]
  same(a[a_key].x, 2.0); same(b[b_key].x, 1.0)
end

test("structs swap wherever they are", function()
  local a, b, path, till = Node.create("a"), Node.create("b"), world.Path.create(), world.Till.create()
  a.points, a.box, path.value = {xy(0), xy(0)}, {low = xy(0)}, {xy(0), xy(0)}
  swaps(a, "position", b, "position"); swaps(a.points, 1, a.points, 2)
  swaps(a.corners, 1, b.corners, 2); swaps(a.places, 5, a.places, "6")
  swaps(a.box, "low", a.box, "high"); swaps(a.box, "low", a.points, 1)
  swaps(path, 1, path.value, 2); swaps(world.Id.create_none(), "place", a, "position")
  local money = world.Money.create
  till.spots = {[money(1)] = xy(1), [money(2)] = xy(2)}
  till.spots[money(1)], till.spots[money(2)] = till.spots[money(2)], till.spots[money(1)]
  same(till.spots[money(1)].x, 2.0); same(till.spots[money(2)].x, 1.0)
end)

test("containers swap", function()
  local a, b = Node.create("a"), Node.create("b")
  a.points, a.corners = {xy(1), xy(2)}, {xy(3), xy(4)}
  a.scores.z = 1; a.scores.y = 2
  a.children, a.tags, b.tags = {Node.create("c")}, {"t"}, {"u"}
  for _, name in ipairs{"points", "corners", "scores", "children", "tags"} do
    a[name], b[name] = b[name], a[name]
  end
  same(xs(b.points), "1 2"); same(xs(b.corners), "3 4"); same(listed(b.scores), "z=1 y=2")
  same(listed(b.children), "1=c"); same(listed(a.tags), "u=true"); same(xs(a.corners), "0 0")
  same(#a.points + #a.scores + #a.children, 0)
end)

test("an old value can be read or stored, but a write to it is refused", function()
  local node = Node.create("a")
  node.box, node.words = {low = xy(1)}, {"w"}
  local low, words = node.box.low, node.words
  node.box, node.words = {low = xy(2)}, {}
  same(low.x, 1.0); same(low:clone().x, 1.0)
  refused("old value of 'low'", function() low.x = 3 end)
  refused("old value of 'words'", words.append, words, "x")
  node.position, node.words = low, words
  same(node.position.x, 1.0); same(listed(node.words), "1=w")
end)

test("a view stays live if it is put back, if a store is refused, and when C writes", function()
  local node = Node.create("a")
  local at, words = node.position, node.words
  node.position, node.words = at, words
  refuses(node, "position", {x = 1}, "lacks"); refuses(node, "words", {1}, "string expected")
  at.x = 4; words:append("w"); words:sort(); words:clear()
  same(node.position.x, 4.0)
  node.placer = function() return xy(7) end
  node:consult()
  same(at.x, 7.0)
end)

test("the table library and the verbs do to structs what they do to tables", function()
  math.randomseed(1)
  local node, model = Node.create("a"), {}
  for turn = 1, 600 do
    local count, results = #model, {}
    local i, j, action = math.random(count + 1), math.random(count + 1), math.random(7)
    for side, list in ipairs{model, node.points} do
      local item = list[i]
      if action <= 2 or i > count or j > count then
        if side == 2 and action == 1 then list:insert(i, xy(-turn)) else table.insert(list, i, xy(-turn)) end
      elseif action == 3 then item = table.remove(list, i)
      elseif action == 4 then (side == 1 and table.remove or list.remove_at)(list, j)
      elseif action == 5 then list[i], list[j] = list[j], list[i]
      elseif action == 6 then table.sort(list, by_x)
      else (side == 1 and table.sort or list.sort)(list, by_x)
      end
      results[side] = xs{item} .. ": " .. xs(list)
    end
    same(results[2], results[1])
    if #model > 12 then model, node.points = {}, {} end
  end
end)

test("a view that a finalizer brings back does not use a key that has died", function()
  local till, revived = world.Till.create(), nil
  do
    local key = world.Money.create(1)
    till.spots[key] = xy(1)
    local spot = till.spots[key]
    setmetatable({}, {__gc = function() revived = spot end})
  end
  settle()
  till.spots:clear()
  refused("finalized", function() return revived.x end)
end)
