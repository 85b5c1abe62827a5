--!strict
-- The server's protocol, over any way of reaching it.

local writer = require("./writer")

export type Response = { headers: { [string]: string }, body: string }
export type Query = { [string]: string }
export type Transport = {
	-- A request with a body is a POST. Throws if there is no answer.
	send: (route: string, query: Query, body: string?) -> Response,
	decodeJson: (text: string) -> any,
}
export type Unit = { Expected: boolean, Path: { string } }
export type File = { Path: string, HashedPath: string, Units: { Unit }, Error: string? }

local function header(response: Response, wanted: string): string?
	for name, value in response.headers do
		if name:lower() == wanted then
			return value
		end
	end
	return nil
end

-- Each call throws the server's message if it answers with an error.
local function create(transport: Transport)
	local client = {}
	local schema: writer.Schema? = nil

	local function call(expectedType: string, route: string, query: Query, body: string?): Response
		local response = transport.send(route, query, body)
		local answerType = header(response, "x-type")
		if answerType == "ERROR" then
			error(response.body, 0)
		elseif answerType ~= expectedType then
			error("the program at this port is not `goldendiff serve`", 0)
		end
		return response
	end

	local function goldenOf(roots: { Instance }, pause: (() -> ())?): string
		schema = schema or transport.decodeJson(call("SCHEMA", "/schema", {}).body)
		return writer.write(roots, schema :: writer.Schema, pause)
	end

	function client.ping()
		call("OK", "/ping", {})
	end

	function client.sync()
		call("OK", "/sync", { hashed = "true" })
	end

	function client.list(): { File }
		return transport.decodeJson(call("LIST", "/list", {}).body)
	end

	-- The report, empty when equal, and how many properties went unchecked.
	function client.diffFile(path: string, roots: { Instance }, pause: () -> ()): (string, number)
		local response = call("DIFF", "/diff", { file = path }, goldenOf(roots, pause))
		return response.body, tonumber(header(response, "x-unchecked")) or 0
	end

	-- The function behind `toMatchGolden`. With `update`, it writes goldens instead of comparing.
	function client.goldenComparer(update: boolean): (Instance, string, boolean) -> string
		local written: { [string]: boolean } = {}
		return function(instance, name, mayWrite)
			local roots = if instance:IsA("DataModel") then instance:GetChildren() else { instance }
			local query, golden = { golden = name }, goldenOf(roots)
			-- A second use of a name must agree with the first, or the next run would fail.
			if update and mayWrite and not written[name] then
				written[name] = true
				return call("OK", "/accept", query, golden).body
			end
			return call("DIFF", "/diff", query, golden).body
		end
	end

	return client
end

export type Client = typeof(create(nil :: any))

return { create = create }
