-- Links back stay right whatever a script does, and a history can undo all of it.
require "testing"

local Limb = host.open("tree").Limb
local function by_size(a, b) return a.size < b.size end

local function sizes(list)
  local found = {}
  for i, limb in ipairs(list) do found[i] = limb.size end
  return table.concat(found, " ")
end

test("storing moves, and swaps and sorts lose nothing", function()
  local a, b = Limb.create(0), Limb.create(0)
  a.twigs = {Limb.create(3), Limb.create(1), Limb.create(2)}
  a.twigs[1], a.twigs[3] = a.twigs[3], a.twigs[1]
  same(sizes(a.twigs), "2 1 3")
  table.sort(a.twigs, by_size)
  same(sizes(a.twigs), "1 2 3")
  refused("not table.insert", table.insert, a.twigs, 1, Limb.create(9))
  local first = table.remove(a.twigs, 1)
  same(first.size, 1); same(first.stem, nil); same(sizes(a.twigs), "2 3")
  b.twigs:append(a.twigs[1])
  a.twigs, b.twigs = b.twigs, a.twigs
  same(sizes(a.twigs), "2"); same(sizes(b.twigs), "3"); same(b.twigs[1].stem, b)
  refuses(first, "stem", a, "readonly"); refuses(a, "twigs", {a}, "refused")
  refuses(a, "twigs", {first, first}, "refused")
  same(#a:copy().twigs, 0); same(a.twigs[1]:clone().stem, nil)
end)

local random = math.random
local limbs = {}
local function any() return limbs[random(#limbs)] end
local function point() return {x = random(9), y = 0} end
local function index(list) return random(math.max(#list, 1)) end

-- An object may have a holder of each kind, so this keeps cycles out by storing only later limbs.
local function later(limb) return limbs[limb.rank + random(#limbs - limb.rank + 1)] end

local edits = {
  function(l) l.twigs:append(later(l)) end,
  function(l) l.twigs:insert(index(l.twigs), later(l)) end,
  function(l) l.twigs[index(l.twigs)] = later(l) end,
  function(l) l.twigs = {later(l), later(l)} end,
  function(l) table.remove(l.twigs, index(l.twigs)) end,
  function(l) table.sort(l.twigs, by_size) end,
  function(l) l.twigs:sort(by_size) end,
  function(l) local t, i = l.twigs, index(l.twigs); t[1], t[i] = t[i], t[1] end,
  function(l) l.named["k" .. random(3)] = later(l) end,
  function(l) l.named.k1, l.named.k2 = l.named.k2, l.named.k1 end,
  function(l) l.named:clear() end,
  function(l) l.tip = later(l) end,
  function(l) l.size = random(99) end,
  function(l) l.at = point() end,
  function(l) l.label = "l" .. random(99) end,
  function(l) l.marks[random(3)] = random(99) end,
  function(l) l.at.x = random(99) end,
  function(l) table.insert(l.path, 1, point()) end,
  function(l) l.path[index(l.path)].y = random(99) end,
  function(l) table.sort(l.path, function(a, b) return a.x < b.x end) end,
}

local function check_links()
  for link, field in pairs{stem = "twigs", namer = "named", base = "tip"} do
    local holders = {}
    for _, limb in ipairs(limbs) do
      for _, held in pairs(field == "tip" and {limb.tip} or limb[field]) do
        same(holders[held], nil)
        holders[held] = limb
      end
    end
    for _, limb in ipairs(limbs) do same(limb[link], holders[limb]) end
  end
end

local function plant(seed)
  math.randomseed(seed)
  for rank = 1, 8 do
    limbs[rank] = Limb.create(rank)
    limbs[rank].rank = rank
  end
end

test("after random edits, each link back names the one holder", function()
  plant(1)
  local succeeded = 0
  for _ = 1, 1500 do
    succeeded = succeeded + (pcall(edits[random(#edits)], any()) and 1 or 0)
    check_links()
  end
  assert(succeeded > 1000)
end)

test("undo and redo give the graphs that clones kept", function()
  plant(2)
  local root = host.open("tree").Grove.create()
  root.limbs = limbs
  local history = host.open("ref_history").RefHistory.create(root)
  local kept = {[0] = root:clone()}
  for turn = 1, 150 do
    for _ = 1, 4 do pcall(edits[random(#edits)], any()) end
    assert(history:commit("turn " .. turn))
    kept[history:undo_count()] = root:clone()
  end
  assert(#kept > 100); same(history.root, root); same(history:undo_label(), "turn 150")
  for _, move in ipairs{history.undo, history.redo} do
    for _ = 1, #kept do
      assert(move(history)); assert(root:equal(kept[history:undo_count()]))
      check_links()
    end
    same(move(history), false)
  end
  limbs[1].size = -1
  assert(history:revert()); assert(root:equal(kept[#kept]))
end)
