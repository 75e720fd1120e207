name: Bright Run Electric
timezone: America/New_York
reception:
  hours: { mon-fri: 07:30-17:00 }
  services:
    - { name: Service call, duration: 60m }
    - { name: Installation quote, duration: 45m }
  knowledge: [knowledge.txt]
