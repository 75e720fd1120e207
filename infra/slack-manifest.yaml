# Paste this at https://api.slack.com/apps, under "Create New App", "From a manifest".
# As it stands it uses Socket Mode. For HTTP, set socket_mode_enabled to false and fill in the two addresses.
display_information:
  name: Foyer
  description: Asks the team about visitors at the door, and passes on callers' requests.
features:
  bot_user:
    display_name: foyer
    always_online: true
  slash_commands:
    - command: /door
      # url: https://foyer.example.com/slack/<site>
      description: Run the door and its passes
      usage_hint: status, on, off, word, event, visitor, pin, revoke, log or help
      should_escape: false
oauth_config:
  scopes:
    bot:
      - chat:write
      - commands
      - users:read
      - channels:read
      - groups:read
settings:
  socket_mode_enabled: true
  interactivity:
    is_enabled: true
    # request_url: https://foyer.example.com/slack/<site>
  org_deploy_enabled: false
  token_rotation_enabled: false
