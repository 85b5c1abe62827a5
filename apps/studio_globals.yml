base: luau
globals:
  # Studio
  Color3: { any: true }
  DockWidgetPluginGuiInfo: { any: true }
  Enum: { any: true }
  Font: { any: true }
  Instance: { any: true }
  UDim2: { any: true }
  Vector2: { any: true }
  Vector3: { any: true }
  game: { any: true }
  plugin: { any: true }
  script: { any: true }
  settings: { any: true }
  task: { any: true }
  warn: { any: true }
  # What the runner gives to a spec
  addMatcher: { any: true }
  afterAll: { any: true }
  afterEach: { any: true }
  beforeAll: { any: true }
  beforeEach: { any: true }
  describe: { any: true }
  expect: { any: true }
  gen: { any: true }
  it: { any: true }
  onTestFinished: { any: true }
  spy: { any: true }
  spyOn: { any: true }
  strictTable: { any: true }
