--!strict
-- A terrain's `MaterialColors`, which scripts can read only one material at a time.

-- In the order in which a file saves them, after two unused colours for air and water.
local MATERIALS = string.split(
	"Grass Slate Concrete Brick Sand WoodPlanks Rock Glacier Snow Sandstone Mud Basalt Ground "
		.. "CrackedLava Asphalt Cobblestone Ice LeafyGrass Salt Limestone Pavement",
	" "
)

-- `materials` is Enum.Material, which is no global under Lune.
local function materialColors(terrain: Terrain, materials: any): string
	local bytes = string.rep("\0", 6)
	for _, name in MATERIALS do
		local color = terrain:GetMaterialColor(materials[name])
		local r, g, b = color.R * 255, color.G * 255, color.B * 255
		bytes ..= string.char(math.round(r), math.round(g), math.round(b))
	end
	return bytes
end

return { materialColors = materialColors }
