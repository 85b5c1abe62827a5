--!strict
-- The table of results, above a pane with the whole message of the selected row.

local format = require("../spec/format")
local rows = require("./rows")
local widgets = require("./widgets")

export type Style = { color: (name: string) -> Color3, blueAndYellow: () -> boolean }

local STATUS_WIDTH = 110
local INDENT = 16
local CHARACTER_WIDTH = 9
local MAX_LINE_SIZE = 2000

-- Backgrounds for the word that gives the status, dark or light enough for its text in any theme.
local GRAY = Color3.fromRGB(110, 110, 110)
local RED_AND_GREEN = { failed = Color3.fromRGB(200, 40, 40), passed = Color3.fromRGB(25, 125, 55) }
local BLUE_AND_YELLOW =
	{ failed = Color3.fromRGB(30, 100, 210), passed = Color3.fromRGB(240, 205, 60) }

local function oneLine(text: string): string
	local line = text:sub(1, MAX_LINE_SIZE):match("^[^\n]*") :: string
	local cut = if #line == MAX_LINE_SIZE then "..." else ""
	-- A label shows a tab as one space.
	return format.printable((line:gsub("\t", "    "))) .. cut
end

local function create(parent: Instance, style: Style)
	local draw: () -> ()
	local roots: { rows.Row }, visible: { rows.Row } = {}, {}
	local selected: rows.Row? = nil
	local detailText, detailLines: { string }, detailWidth = "", {}, 0

	local function newResultSlot(list: Instance): (GuiObject, (number) -> ())
		local slot = widgets.new("TextButton", "Row", list, { AutoButtonColor = false })
		local status = widgets.new("TextLabel", "Status", slot, {
			Size = UDim2.new(0, STATUS_WIDTH, 1, -1),
		})
		local fold = widgets.new("TextButton", "Fold", slot, {
			Size = UDim2.new(0, INDENT, 1, 0),
			BackgroundTransparency = 1,
		})
		local label = widgets.label("Label", slot, UDim2.new(), UDim2.new())
		local message =
			widgets.label("Message", slot, UDim2.fromScale(0.55, 0), UDim2.fromScale(0.45, 1))
		local row: rows.Row
		slot.Activated:Connect(function()
			selected = row
			draw()
		end)
		fold.Activated:Connect(function()
			row.collapsed = not row.collapsed
			visible = rows.flatten(roots)
			draw()
		end)
		return slot,
			function(index)
				row = visible[index]
				local palette: any = if style.blueAndYellow()
					then BLUE_AND_YELLOW
					else RED_AND_GREEN
				local color = palette[row.status] or GRAY
				local shade = if color == BLUE_AND_YELLOW.passed then 0 else 1
				status.Text, status.BackgroundColor3 = row.status, color
				status.TextColor3 = Color3.new(shade, shade, shade)
				slot.BackgroundColor3 =
					style.color(if row == selected then "Button" else "MainBackground")

				local left = STATUS_WIDTH + (row.depth + 1) * INDENT
				fold.Position = UDim2.fromOffset(left - INDENT, 0)
				fold.Text = if #row.children == 0 then "" elseif row.collapsed then ">" else "v"
				label.Position, label.Size = UDim2.fromOffset(left, 0), UDim2.new(0.55, -left, 1, 0)
				label.Text, message.Text = oneLine(row.label), oneLine(row.message)
				fold.TextColor3, label.TextColor3 = style.color("SubText"), style.color("MainText")
				message.TextColor3 = style.color("SubText")
			end
	end

	local function newDetailSlot(list: Instance): (GuiObject, (number) -> ())
		local line = widgets.label("Line", list, UDim2.new(), UDim2.new())
		return line,
			function(index)
				line.Text, line.TextColor3 = oneLine(detailLines[index]), style.color("MainText")
			end
	end

	local upper, lower = UDim2.fromScale(1, 0.6), UDim2.fromScale(1, 0.4)
	local list = widgets.list("Results", parent, UDim2.new(), upper, newResultSlot)
	local details = widgets.list("Details", parent, UDim2.fromScale(0, 0.6), lower, newDetailSlot)

	-- Costs only as much as the rows in view, so it can follow every result.
	function draw()
		local text = if selected then selected.message else ""
		if text ~= detailText then
			detailText, detailLines, detailWidth = text, text:split("\n"), 0
			for _, line in detailLines do
				detailWidth = math.max(detailWidth, #oneLine(line) * CHARACTER_WIDTH)
			end
			details.frame.CanvasPosition = Vector2.zero
		end
		list.frame.BackgroundColor3 = style.color("MainBackground")
		details.frame.BackgroundColor3 = style.color("ScriptBackground")
		list.frame.ScrollBarImageColor3 = style.color("SubText")
		details.frame.ScrollBarImageColor3 = style.color("SubText")
		list.show(#visible)
		details.show(#detailLines, detailWidth)
	end

	local function setRows(newRoots: { rows.Row })
		roots, visible, selected = newRoots, rows.flatten(newRoots), nil
		list.frame.CanvasPosition = Vector2.zero
		draw()
	end

	-- Shows a row's message, unless the user is reading another.
	local function suggest(row: rows.Row)
		selected = selected or row
	end

	return { draw = draw, setRows = setRows, suggest = suggest }
end

export type ResultTable = typeof(create(nil :: any, nil :: any))

return { create = create }
