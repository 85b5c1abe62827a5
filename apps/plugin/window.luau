--!strict
-- The window's content: a bar of commands and settings, a line of status, and the results.

local format = require("../spec/format")
local resultTable = require("./result_table")
local studio = require("./studio")
local widgets = require("./widgets")

export type Command = { title: string, run: () -> () }

local DEFAULT_PORT = 4866
local BAR_HEIGHT = 26
local STATUS_HEIGHT = 34
local GAP = 4
local CHARACTER_WIDTH = 8

local function create(engine: studio.Studio, commands: { Command })
	local root = widgets.new("Frame", "Content", nil, { Size = UDim2.fromScale(1, 1) })
	-- The bar scrolls sideways in a narrow window.
	local bar = widgets.new("ScrollingFrame", "Bar", root, {
		Size = UDim2.new(1, 0, 0, BAR_HEIGHT + GAP),
		BackgroundTransparency = 1,
		ScrollBarThickness = GAP,
	})
	local top = BAR_HEIGHT + GAP + STATUS_HEIGHT
	local statusSize = UDim2.new(1, -GAP, 0, STATUS_HEIGHT)
	local status =
		widgets.label("Status", root, UDim2.fromOffset(GAP, BAR_HEIGHT + GAP), statusSize)
	status.TextWrapped = true
	local body = widgets.new("Frame", "Body", root, {
		Position = UDim2.fromOffset(0, top),
		Size = UDim2.new(1, 0, 1, -top),
	})

	local controls, barWidth = {}, GAP
	local function addControl(className: string, name: string, text: string): any
		local width = (#text + 2) * CHARACTER_WIDTH
		local control = widgets.new(className, name, bar, {
			Text = text,
			Position = UDim2.fromOffset(barWidth, GAP),
			Size = UDim2.fromOffset(width, BAR_HEIGHT - GAP),
		})
		barWidth += width + GAP
		bar.CanvasSize = UDim2.fromOffset(barWidth, 0)
		table.insert(controls, control)
		return control
	end

	local results: resultTable.ResultTable
	-- A remembered switch, off by default. Returns the function that reads it.
	local function addSwitch(title: string, key: string): () -> boolean
		local isOn = engine.getSetting(key) == true
		local function text(): string
			return `[{if isOn then "x" else " "}] {title}`
		end
		local button = addControl("TextButton", title, text())
		button.Activated:Connect(function()
			isOn = not isOn
			button.Text = text()
			engine.setSetting(key, isOn)
			results.draw()
		end)
		return function()
			return isOn
		end
	end

	for _, command in commands do
		addControl("TextButton", command.title, command.title).Activated:Connect(command.run)
	end
	local haltOnFailure = addSwitch("Halt on failure", "HaltOnFailure")
	local blueAndYellow = addSwitch("Blue and yellow", "BlueAndYellow")
	results = resultTable.create(body, { color = engine.color, blueAndYellow = blueAndYellow })

	local port = tonumber(engine.getSetting("Port")) or DEFAULT_PORT
	local portBox = addControl("TextBox", "Port", "Port 65535")
	portBox.Text = `Port {port}`
	portBox.FocusLost:Connect(function()
		local typed = tonumber(portBox.Text:match("%d+"))
		if typed and typed >= 1 and typed <= 65535 then
			port = typed
			engine.setSetting("Port", port)
		end
		portBox.Text = `Port {port}`
	end)

	-- Not remembered, since it belongs to one place and settings are shared by all.
	local pathBox = addControl("TextBox", "SpecPath", "ServerScriptService.Tests")
	pathBox.Text, pathBox.PlaceholderText, pathBox.ClearTextOnFocus = "", "Path of the specs", false

	local isProblem = false
	local function paint()
		root.BackgroundColor3 = engine.color("MainBackground")
		status.TextColor3 = engine.color(if isProblem then "ErrorText" else "MainText")
		for _, control in controls do
			control.BackgroundColor3 = engine.color("Button")
			control.TextColor3 = engine.color("ButtonText")
		end
		results.draw()
	end
	engine.onThemeChanged(paint)
	paint()

	return {
		root = root,
		results = results,
		haltOnFailure = haltOnFailure,
		specPath = function(): string?
			return pathBox.Text:match("^%s*(%S.-)%s*$")
		end,
		port = function(): number
			return port
		end,
		say = function(message: string, asProblem: boolean?)
			status.Text, isProblem = format.printable(message), asProblem == true
			paint()
		end,
	}
end

export type Window = typeof(create(nil :: any, {}))

return { create = create }
