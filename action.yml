name: check-docs
description: Fails a pull request that makes the docs untrue, and annotates the line that did it.
branding:
  icon: book-open
  color: blue

inputs:
  args:
    description: More options for check-docs, split at white space.
    default: ""
  base:
    description: The ref to compare with. `auto` is a pull request's or merge queue's target, and `none` reports everything.
    default: auto
  binary:
    description: The path of a prebuilt check-docs. Without it the action builds one, once, and caches it.
    default: ""
  working-directory:
    description: The checkout to audit.
    default: .

runs:
  using: composite
  steps:
    - id: key
      if: inputs.binary == ''
      shell: bash
      run: '"$GITHUB_ACTION_PATH/packaging/action.sh" key >> "$GITHUB_OUTPUT"'
    - id: cache
      if: inputs.binary == ''
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/check-docs
        key: ${{ steps.key.outputs.key }}
    - if: inputs.binary == '' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/packaging/action.sh" build'
    # Saved now, since a job that the audit fails would save nothing at its end.
    - if: inputs.binary == '' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/check-docs
        key: ${{ steps.key.outputs.key }}
    - shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        ARGS: ${{ inputs.args }}
        BASE: ${{ inputs.base }}
        BINARY: ${{ inputs.binary }}
        MERGE_QUEUE_BASE: ${{ github.event.merge_group.base_sha }}
      run: '"$GITHUB_ACTION_PATH/packaging/action.sh" audit'
