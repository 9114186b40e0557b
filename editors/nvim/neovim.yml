# The globals that selene should expect.
base: lua51
globals:
  vim:
    any: true
