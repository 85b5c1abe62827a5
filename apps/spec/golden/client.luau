--!strict
-- The server's protocol, over any way of reaching it.

local writer = require("./writer")

export type Response = { headers: { [string]: string }, body: string }
export type Query = { [string]: string }
export type Transport = {
	-- A request with a body is a POST. Throws if there is no answer.
	send: (route: string, query: Query, body: string?) -> Response,
	decodeJson: (text: string) -> any,
	-- A longer golden is posted in parts.
	maxBodySize: number?,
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
local function create(transport: Transport, source: writer.Source)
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
		return writer.write(roots, schema :: writer.Schema, source, pause)
	end

	local function post(expectedType: string, route: string, query: Query, golden: string): Response
		query.pivots = if source.computesPivots then "computed" else nil :: any
		local partSize, start = transport.maxBodySize or math.huge, 1
		local earlier: Query = {}
		while #golden - start >= partSize do
			local part = golden:sub(start, start + partSize - 1)
			earlier.after = call("OK", "/part", earlier, part).body
			start += partSize
		end
		query.after = earlier.after
		return call(expectedType, route, query, golden:sub(start))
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
		local response = post("DIFF", "/diff", { file = path }, goldenOf(roots, pause))
		return response.body, tonumber(header(response, "x-unchecked")) or 0
	end

	-- The function behind `toMatchGolden`. With `update`, it writes goldens instead of comparing.
	function client.goldenComparer(update: boolean): (Instance, string, boolean) -> string
		local written: { [string]: boolean } = {}
		return function(instance, name, mayWrite)
			local query: Query, golden = { golden = name }, goldenOf({ instance })
			-- A second use of a name must agree with the first, or the next run would fail.
			if update and mayWrite and not written[name] then
				written[name] = true
				return post("OK", "/accept", query, golden).body
			end
			return post("DIFF", "/diff", query, golden).body
		end
	end

	return client
end

export type Client = typeof(create(nil :: any, nil :: any))

return { create = create }
