--!strict
-- Makes the window's instances.

local widgets = {}

widgets.ROW_HEIGHT = 20

local TEXT_CLASSES = { TextLabel = true, TextButton = true, TextBox = true }

function widgets.new(className: string, name: string, parent: Instance?, properties: any): any
	local widget: any = Instance.new(className)
	widget.Name, widget.BorderSizePixel = name, 0
	if TEXT_CLASSES[className] then
		widget.FontFace = Font.new("rbxasset://fonts/families/RobotoMono.json")
		widget.TextSize, widget.Text = 14, ""
		-- Names and diffs come from files, and must not be read as markup.
		widget.RichText = false
	end
	for property, value in properties do
		widget[property] = value
	end
	widget.Parent = parent
	return widget
end

-- Text with no background, cut off at its right edge.
function widgets.label(name: string, parent: Instance, position: UDim2, size: UDim2): TextLabel
	return widgets.new("TextLabel", name, parent, {
		Position = position,
		Size = size,
		BackgroundTransparency = 1,
		TextXAlignment = Enum.TextXAlignment.Left,
		TextTruncate = Enum.TextTruncate.AtEnd,
	})
end

export type List = { frame: ScrollingFrame, show: (count: number, width: number?) -> () }

-- A scrolling list that has instances only for the rows in view. `newSlot` makes one, and returns
-- it with the function that fills it with any row. `show` sets the row count and draws again.
function widgets.list(
	name: string,
	parent: Instance,
	position: UDim2,
	size: UDim2,
	newSlot: (parent: Instance) -> (GuiObject, (index: number) -> ())
): List
	local frame = widgets.new("ScrollingFrame", name, parent, {
		Position = position,
		Size = size,
		ScrollBarThickness = 8,
	})
	local slots, rowCount = {}, 0

	local function draw()
		local first = math.max(frame.CanvasPosition.Y // widgets.ROW_HEIGHT, 0)
		local inView = math.min(frame.AbsoluteSize.Y // widgets.ROW_HEIGHT + 2, rowCount - first)
		for index = #slots + 1, inView do
			local widget, fill = newSlot(frame)
			widget.Size = UDim2.new(1, 0, 0, widgets.ROW_HEIGHT)
			slots[index] = { widget = widget, fill = fill }
		end
		for index, slot in slots do
			slot.widget.Visible = index <= inView
			if index <= inView then
				slot.widget.Position = UDim2.fromOffset(0, (first + index - 1) * widgets.ROW_HEIGHT)
				slot.fill(first + index)
			end
		end
	end
	frame:GetPropertyChangedSignal("CanvasPosition"):Connect(draw)
	frame:GetPropertyChangedSignal("AbsoluteSize"):Connect(draw)

	return {
		frame = frame,
		show = function(count, width)
			rowCount = count
			frame.CanvasSize = UDim2.fromOffset(width or 0, count * widgets.ROW_HEIGHT)
			draw()
		end,
	}
end

return widgets
