# A player has the first prefix whose permission they have. Prefixes take MiniMessage's tags.
ranks:
  - permission: chat.rank.admin
    prefix: "<gradient:red:gold>[Admin]</gradient> "
  - permission: chat.rank.member
    prefix: "<green>[Member] "

# Sends each line of chat to a Discord webhook. It needs these lines in server.yml:
#   grants:
#     chat: [http:discord.com]
#   secrets:
#     chat:
#       webhook: https://discord.com/api/webhooks/...
relay: false
