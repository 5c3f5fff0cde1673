title: Block or use Piscina
question: One client asks for a slow price while others check that the server is up. How long do they wait?
setups:
  - requests: &requests |-
      200ms /price
      300ms /ping
      600ms /ping
      900ms /ping
  - requests: *requests
