name: Larkfield Eye Care
timezone: America/Los_Angeles
reception:
  hours: { mon-fri: 08:30-18:00, sat: 09:00-13:00 }
  services:
    - { name: Comprehensive eye exam, duration: 60m }
    - { name: Contact lens fitting, duration: 45m }
  knowledge: [knowledge.md]
