-- A loop uses no more memory for running longer, though nothing collects or clears a pool for it.
require "testing"

local TURNS = 20000
local root, prefab, large = Node.create("root"), Node.create("prefab"), ("x"):rep(100000)
for _ = 1, 50 do prefab.children:append(Node.create(LONG)) end

local loops = {
  {"create", 1, function() Node.create("a") end},
  {"a method's result", 1, function() root:spawn(root:greet("a", "+")) end},
  {"replace a child", 1, function() root.next = Node.create("a") end},
  {"own fields", 1, function() Node.create("a").own = {1, 2, 3} end},
  {"cycles", 1, function()
    local node = Node.create("a")
    node.hit:connect(function() return node end)
  end},
  {"callbacks", 1, function(i) root.on_copy = function() return i end end},
  {"dead targets", 1, function() root.hit:connect(Node.create("a"), print) end},
  {"errors", 1, function() pcall(world.Pair.create, root, root, function() end) end},
  {"clone", 20, function() prefab:clone() end},
  {"large strings", 20, function() Node.create(large) end},
  {"large fields", 20, function() Node.create("a").data = large end},
}

for _, mode in ipairs{"incremental", "generational"} do
  collectgarbage(mode)
  for _, loop in ipairs(loops) do
    local name, weight, body = table.unpack(loop)
    settle()
    local start, most = host.bytes(), 0
    for i = 1, TURNS // weight do
      body(i)
      most = math.max(most, host.bytes() - start)
    end
    print(mode, name, most)
    assert(most < (name == "cycles" and 4000000 or 1500000), "it grows")
  end
end
