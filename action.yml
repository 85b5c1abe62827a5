name: goldendiff
description: Keep one comment on a pull request up to date with its changes to Roblox files.

inputs:
  version:
    description: The tag of the release to download. By default, the version of this action.
    default: ""
  repository:
    description: The repository that has the releases. By default, the one that has this action.
    default: ""
  arguments:
    description: Further flags for `goldendiff git diff`, such as --no-config.
    default: ""
  comment:
    description: With "false", only install goldendiff for the steps that follow.
    default: "true"
  token:
    description: A token that can read the releases and write comments on the pull request.
    default: ${{ github.token }}

outputs:
  changed:
    description: Whether any Roblox file changed, as "true" or "false".
    value: ${{ steps.comment.outputs.changed }}

runs:
  using: composite
  steps:
    - name: Install goldendiff
      shell: bash
      env:
        GH_TOKEN: ${{ inputs.token }}
        RELEASES: ${{ inputs.repository || github.action_repository }}
        TAG: ${{ inputs.version }}
      run: bash "$GITHUB_ACTION_PATH/apps/action/install.sh"
    - name: Compare and comment
      id: comment
      if: inputs.comment == 'true'
      shell: bash
      env:
        ARGUMENTS: ${{ inputs.arguments }}
        GH_TOKEN: ${{ inputs.token }}
        PULL_REQUEST: ${{ github.event.pull_request.number }}
      run: bash "$GITHUB_ACTION_PATH/apps/action/comment.sh"
