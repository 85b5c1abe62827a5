--!strict
-- Uses the plugin's window as a person would. Each line of input is an action with its arguments,
-- in JSON, and gets one line of output.

local fs = require("@lune/fs")
local process = require("@lune/process")
local roblox = require("@lune/roblox")
local serde = require("@lune/serde")
local stdio = require("@lune/stdio")

local connection = require("../connection")
local fake = require("./fake_studio")

local ROW_HEIGHT = 20

local function find(name: string): any
	return fake.widget:FindFirstChild(name, true)
end

local function rgb(color: any): { number }
	return { math.round(color.R * 255), math.round(color.G * 255), math.round(color.B * 255) }
end

-- Scrolls through a list, and calls `visit` once for each row until it returns true.
local function scroll(list: any, visit: (slot: any) -> boolean?, skipped: number?)
	local top = (skipped or 0) * ROW_HEIGHT
	while top < list.CanvasSize.Y.Offset do
		list.CanvasPosition = roblox.Vector2.new(0, top)
		fake.deliverEvents()
		local first = top
		for _, slot in list:GetChildren() do
			if slot.Visible and slot.Position.Y.Offset == top then
				top += ROW_HEIGHT
				if visit(slot) then
					return
				end
			end
		end
		assert(top > first, `no row is drawn at {top}, the top of the list`)
	end
end

local actions: any = {}

function actions.start(pluginPath: string, placePath: string)
	local place = if placePath == ""
		then roblox.Instance.new("DataModel")
		else roblox.deserializePlace(fs.readFile(placePath))
	fake.start(roblox.deserializeModel(fs.readFile(pluginPath))[1], place)
end

function actions.set(key: string, value: any)
	fake[key] = value
end

function actions.get(key: string): any
	return fake[key]
end

function actions.toggle()
	fake.fire(fake.button, "Click")
end

function actions.unload()
	fake.fire(fake.plugin, "Unloading")
end

function actions.press(name: string)
	fake.fire(find(name), "Activated")
end

function actions.typePort(text: string): string
	find("Port").Text = text
	fake.fire(find("Port"), "FocusLost")
	fake.deliverEvents()
	return find("Port").Text
end

function actions.typeSpecPath(text: string)
	find("SpecPath").Text = text
end

function actions.pressRow(label: string, part: string?)
	scroll(find("Results"), function(slot)
		if slot.Label.Text == label then
			fake.fire(if part then slot[part] else slot, "Activated")
		end
		return slot.Label.Text == label
	end)
end

actions.switchTheme = fake.switchTheme

function actions.window(): any
	if not fake.widget then
		return nil
	end
	return {
		open = fake.widget.Enabled,
		status = fake.widget.Content.Status.Text,
		background = rgb(fake.widget.Content.BackgroundColor3),
		instances = #fake.widget:GetDescendants(),
	}
end

function actions.rows(skipped: number?): any
	local rows = {}
	scroll(find("Results"), function(slot)
		table.insert(rows, {
			label = slot.Label.Text,
			indent = slot.Label.Position.X.Offset,
			status = slot.Status.Text,
			color = rgb(slot.Status.BackgroundColor3),
			message = slot.Message.Text,
		})
		return false
	end, skipped)
	return rows
end

function actions.details(): string
	local lines = {}
	scroll(find("Details"), function(line)
		table.insert(lines, line.Text)
		return false
	end)
	return table.concat(lines, "\n")
end

function actions.undestroyedCount(): number
	local count = 0
	for _, root in fake.loaded do
		count += if pcall(root.GetChildren, root) then 1 else 0
	end
	return count
end

-- When each of `count` requests goes out on a simulated clock, if Studio refuses the first few.
function actions.requestTimes(count: number, refusedCount: number): { number }
	local now, times = 0, {}
	local transport = connection.create({
		request = function(): any
			table.insert(times, now)
			return assert(#times > refusedCount, "Number of requests exceeded limit")
		end,
		decodeJson = error,
		address = os.date :: any,
		clock = function()
			return now
		end,
		wait = function(seconds)
			now += seconds
		end,
	})
	for _ = 1, count do
		transport.send("/ping", {})
	end
	return times
end

while true do
	local line = stdio.readLine()
	if line == "" then
		process.exit(0)
	end
	local call = serde.decode("json", line)
	local ok, result = pcall(actions[call[1]], table.unpack(call, 2))
	if not ok then
		-- Left to itself, Lune would go on running the plugin's pings.
		stdio.write(`{result}\n`)
		process.exit(1)
	end
	fake.deliverEvents()
	stdio.write(serde.encode("json", { result = result }) .. "\n")
end
