local ship = stage:add(scene.sprite("ship", "ship.png"))
ship:set_velocity(2, 0)
assert(stage:find("ship") == ship) -- a node has one handle

local decoy

function update(frame)
    if frame == 1 then
        decoy = stage:add(ship:clone())
        decoy:set_velocity(0, 4)
        decoy:set_lifetime(1) -- then it removes itself, and is destroyed
    elseif frame < 4 then
        print(string.format("  the script sees the decoy at %g, %g", decoy:position()))
    elseif not decoy:alive() then
        print("  the script knows that the decoy has gone")
    end
end
