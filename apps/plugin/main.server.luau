--!strict
-- The script that Studio runs when it loads the plugin.

local app = require("./app")
local studio = require("./studio").create(plugin)

-- Studio also loads plugins into each playtest.
if studio.isEditing() then
	app.start(studio)
end
