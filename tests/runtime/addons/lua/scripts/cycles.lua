-- Cycles that pass through Lua are collected, and nothing else is. test() counts what is left.
require "testing"

local function looped(name)
  local node = Node.create(name)
  node.brain = {owner = node, gear = parts.Gear.create()}
  node.hit:connect(function(damage) node.brain.gear.teeth = damage end)
  return node
end

local function works(node)
  node.hit:emit(3)
  same(node.brain.owner, node); same(node.brain.gear.teeth, 3)
end

for _, mode in ipairs{"generational", "incremental"} do
  collectgarbage(mode)

  test("an object that its own listener, field or callback refers to", function()
    local a, b, c = looped("a"), Node.create("b"), Node.create("c")
    b.namer = function() return b.name end
    c.at = c.position
    settle()
    works(a); same(b.namer(), "b")
  end)

  test("objects that refer to each other, and a part that refers to the whole", function()
    local a, b, dialog = Node.create("a"), Node.create("b"), Node.create("dialog")
    a.enemy, b.enemy = b, a
    dialog.next = Node.create("panel")
    dialog.next.children:append(Node.create("button"))
    dialog.next.children[1].hit:connect(function() dialog.name = "closed" end)
    settle()
    dialog.next.children[1].hit:emit(1)
    same(dialog.name, "closed")
  end)

  test("a function that clones share lasts as long as any of them", function()
    do
      local node = Node.create("a")
      node.namer = function() return node.name end
      host.kept():append(node:clone())
    end
    settle()
    same(host.kept()[1].namer(), "a")
    host.kept():clear()
  end)

  test("what C holds keeps all that hangs from it, whenever C got it", function()
    for collections = 0, 3 do
      local finalized = false
      do
        local node = looped("a")
        node.file = setmetatable({}, {__gc = function() finalized = true end})
        for _ = 1, collections do collectgarbage() end
        host.kept():append(node)
      end
      settle()
      works(host.kept()[1]); same(finalized, false)
      host.kept():clear()
      settle()
      same(finalized, true)
    end
  end)

  test("C may retain an object that no script can reach any more", function()
    for collections = 0, 3 do
      local node = looped("a")
      for _ = 1, collections do collectgarbage() end
      host.keep_newest()
      node = nil
      settle()
      works(host.kept()[1])
      host.kept():clear()
      settle()
    end
  end)

  test("a destroy hook still has what its function refers to", function()
    local heard
    do
      local node, gear = looped("a"), parts.Gear.create()
      node.on_death = function() heard = gear.teeth end
    end
    settle()
    same(heard, 8)
  end)
end

test("a target that waits to be collected is whole at every step", function()
  local clock = Node.create("clock")
  for turn = 1, 1000 do
    if turn % 50 == 1 then clock.hit:connect(looped("a"), works) end
    clock.hit:emit(1)
    collectgarbage("step")
  end
end)
