name: Stillwater Bodywork
timezone: America/Los_Angeles
reception:
  hours: { mon-fri: 10:00-20:00, sat: 09:00-17:00 }
  services:
    - { name: Massage, duration: 60m }
    - { name: Extended massage, duration: 90m }
    - { name: Couples massage, duration: 60m }
  knowledge: [knowledge.txt]
