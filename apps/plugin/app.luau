--!strict
-- Joins the window to the server: one command at a time, and pings in between.

local client = require("../spec/golden/client")
local commands = require("./commands")
local connection = require("./connection")
local format = require("../spec/format")
local liveSource = require("./live_source")
local studio = require("./studio")
local window = require("./window")

local PING_SECONDS = 2
local START_HINT = "Start it with `goldendiff serve DIR`; this window keeps trying."

local function start(engine: studio.Studio)
	local content: window.Window
	local transport = connection.create({
		request = engine.request,
		decodeJson = engine.decodeJson,
		clock = os.clock,
		wait = task.wait,
		address = function()
			return `127.0.0.1:{content.port()}`
		end,
	})
	local isBusy = false
	local isConnected: boolean? = nil
	-- Changes whenever the window opens or closes, which ends what was going on before.
	local toggleCount = 0

	local function command(title: string, work: (commands.Context) -> ()): window.Command
		local function run()
			if isBusy then
				return
			end
			isBusy = true
			content.say(`{title}...`)
			local startedAt = toggleCount
			local ok, thrown = pcall(work :: (commands.Context) -> any, {
				engine = engine,
				-- A new client, since the server may have been replaced by a newer one.
				server = client.create(transport, liveSource),
				window = content,
				isCancelled = function()
					return toggleCount ~= startedAt
				end,
			})
			if connection.isLost(thrown) then
				isConnected = false
				content.say(`{title} was cancelled: {format.thrown(thrown)}. {START_HINT}`, true)
			elseif not ok then
				content.say(`{title} failed: {format.thrown(thrown)}`, true)
			end
			isBusy = false
		end
		return { title = title, run = run }
	end

	local function ping()
		local ok, thrown = pcall(client.create(transport, liveSource).ping :: () -> any)
		if ok ~= isConnected and not isBusy then
			isConnected = ok
			local problem = `Not connected: {format.thrown(thrown)}. {START_HINT}`
			content.say(if ok then `Connected on port {content.port()}.` else problem, not ok)
		end
	end

	content = window.create(engine, {
		command("Update", commands.update),
		command("Run", commands.run),
		command("Run specs", commands.runSpecs),
		command("Write spec goldens", commands.writeSpecGoldens),
	})
	engine.createWindow("goldendiff", content.root, function(isOpen)
		toggleCount += 1
		local openedAt = toggleCount
		task.spawn(function()
			while isOpen and toggleCount == openedAt do
				if not isBusy then
					ping()
				end
				task.wait(PING_SECONDS)
			end
		end)
	end)
end

return { start = start }
