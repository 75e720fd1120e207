name: Hollis Brothers Septic
timezone: America/New_York
reception:
  hours: { mon-fri: 07:00-16:30 }
  services:
    - { name: Tank pump-out, duration: 60m }
    - { name: Real estate inspection, duration: 120m }
    - { name: Field evaluation, duration: 90m }
  knowledge: [knowledge.txt]
