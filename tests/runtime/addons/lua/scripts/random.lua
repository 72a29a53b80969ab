-- random.lua FIRST LAST STEPS: for each seed, does anything to anything, from anywhere.
require "testing"

local first, last, steps = ...
local random = math.random
local function any(list) return list[random(#list)] end

local SLOTS = 12
local slots = {}  -- handles, views and iterators
local budget, threads = 0, {}
local step

local function words(text)
  local list = {}
  for word in text:gmatch("%S+") do list[#list + 1] = word end
  return list
end

local containers = words [[children seen points words numbers history corners scores places by_op tags
  friends hit met handlers]]
local singles = words [[name position box anchor op sides lifetime note data handle next parent any gear
  solid id on_death on_copy namer maker placer own x low number text place node none value]]
local verbs = words [[count clear at set append insert remove_at remove index_of reserve sort has add put
  get connect disconnect emit clone copy equal case call grow greet moved spawn pick echo strike consult label]]

local function nested()
  for _ = 1, random(3) do step() end
end

local function node()
  local found = slots[random(SLOTS)]
  if select(2, pcall(Node.cast, found)) == found and found then return found end
  return random(4) == 1 and world.Rock.create("rock", 1) or Node.create(any{"a", LONG})
end

local value
local function script()
  return function()
    nested()
    if random(6) == 1 then error(any{"on purpose", {}}) end
    return any{node, value, function() return LONG end}()
  end
end

local function vector() return {x = random(3), y = 0.5} end
local function text() return any{"a", "b", "+", "-", LONG, LONG .. random(9)} end
local function index() return random(3) end
local makers = {
  node, node, script, vector, text, index,
  function() return slots[random(SLOTS)] end,
  function() return any{0, -1, 0.5, 0 / 0, 1 << 40, true, false, "", "a\0b", io.stdout} end,
  function() return nil end,
  function() return {node(), node()} end,
  function() return any{{vector(), vector()}, {text(), text()}, {a = 1}, {low = vector()}, {script()}} end,
  function() return world.Id.create_node(node()) end,
  function() return world.OnHit.create_bound(script(), node()) end,
  function() return any{world.Path, world.Crowd, world.Roster}.create() end,
}
function value() return any(makers)() end

local function keep(result)
  if type(result) == "userdata" then slots[random(SLOTS)] = result end
end

local function subject()
  return random(2) == 1 and slots[random(SLOTS)] or node()[any(containers)]
end

-- What mostly succeeds, so that there is something to go wrong with.
local sensible = {
  function(n) n.children:append(node()) end,
  function(n) n.children = {node(), node()} end,
  function(n) n.children:remove_at(1) end,
  function(n) n.children:sort(function() nested(); return random(2) == 1 end) end,
  function(n) n.points:append(vector()); keep(n.points[index()]) end,
  function(n) n.points:sort(function() nested(); return random(2) == 1 end) end,
  function(n) n.places[index()] = vector(); keep(n.places[index()]) end,
  function(n) n.by_op[any{"+", "-"}] = node() end,
  function(n) n.friends[node()] = random(4) > 1 end,
  function(n) n.scores[text()] = any{1, 2} end,
  function(n) n.seen:append(node()) end,
  function(n) n[any{"next", "parent", "any", "own"}] = node() end,
  function(n) n.name = text() end,
  function(n) n[any{"on_death", "on_copy", "namer", "maker", "placer"}] = script() end,
  function(n) n[any{"hit", "met"}]:connect(script()) end,
  function(n) n[any{"hit", "met"}]:connect(node(), script()) end,
  function(n) n.hit:emit(1) end,
  function(n) n:strike(script(), 1) end,
  function(n) n:consult() end,
  function(n) host.emit(n, 1) end,
  function(n) if host.living() < 300 then keep(n:clone()) end end,
  function(n) keep(n) end,
  function(n) n.own = {n, node()} end,
  function(n) n.hit:connect(function() keep(n) end) end,
  function(n) local m = node(); n.points, m.points = m.points, n.points end,
}

local actions = {
  function() any(sensible)(node()) end,
  function() any(sensible)(node()) end,
  function() any(sensible)(node()) end,
  function() any(sensible)(node()) end,
  function() keep(any{node, subject}()[any(any{singles, containers, {1, 2}})]) end,
  function() any{node, subject}()[any(any{singles, containers, {1, 2}})] = value() end,
  function()
    local self, verb = any{node, subject}(), any(verbs)
    if verb ~= "clone" or host.living() < 300 then
      keep(self[verb](random(8) > 1 and self or value(), value(), value()))
    end
  end,
  function()
    local turns = 0
    for _, item in pairs(subject()) do
      keep(item); step()
      turns = turns + 1
      if turns == 4 then break end
    end
  end,
  function() slots[random(SLOTS)] = nil end,
  function() if random(10) == 1 then collectgarbage() else collectgarbage("step") end end,
  function() -- a finalizer, which brings back what it holds
    local held = subject()
    setmetatable({}, {__gc = function() keep(held); nested() end})
  end,
  function()
    -- Out of memory, Lua's own refusal to resume a thread jumps past every pcall.
    local which = random(3)
    if threads[which] and coroutine.status(threads[which]) == "suspended" then
      coroutine.resume(threads[which])
    else
      threads[which] = coroutine.create(function() nested(); nested() end)
    end
  end,
  function() if coroutine.isyieldable() then coroutine.yield() end end,
  function() host.starve(any{"lua", "objects"}, random(0, 6), any{1, 2, 1000}, nested) end,
}

local succeeded = 0
function step()
  if budget > 0 then
    budget = budget - 1
    succeeded = succeeded + (pcall(any(actions)) and 1 or 0)
  end
end

for seed = tonumber(first), tonumber(last) do
  print("seed", seed)
  io.stdout:flush()
  math.randomseed(seed)
  if seed % 3 == 0 then
    collectgarbage("generational")
  else -- finalizers at as many allocations as can be
    collectgarbage("incremental", seed % 3 == 1 and 1 or 100, 400, 1)
  end
  budget, succeeded, slots, threads = tonumber(steps), 0, {}, {}
  while budget > 0 do step() end
  assert(succeeded > steps / 3, "too little of it works to test anything")
end
-- The end of the program has its share too.
budget = 100
host.kept():append(node())
