import type { LanguageSample } from '../../../../test/support/language-sample.ts';

export const sample: LanguageSample = {
  language: 'ruby',
  files: {
    'lib/depot/vehicle.rb': `module Depot
  class Vehicle
    include Tracked

    def deliver(parcel)
      track
      stow(parcel)
    end

    def stow(parcel)
      raise NotImplementedError
    end
  end
end
`,
    'lib/depot/van.rb': `require_relative 'vehicle'

module Depot
  class Van < Vehicle
    def self.hire
      new
    end

    def stow(parcel)
      parcel
    end
  end
end
`,
    'lib/depot/tracked.rb': `module Depot
  module Tracked
    def track
      Time.now
    end
  end
end
`,
    'lib/pizza.rb': `class Scooter
  def deliver(box)
    box
  end
end
`,
    'lib/round.rb': `require 'depot/van'

class Round
  attr_reader :van

  def initialize
    @van = Depot::Van.hire
  end

  def start(parcels)
    parcels.each { |parcel| van.deliver(parcel) }
  end
end
`,
    'views/van.html.erb': `<% van = Depot::Van.hire %>
<p><%= van.track %></p>
`,
  },
  calls: [
    ['views/van.html.erb', 'lib/depot/tracked.rb#Depot.Tracked.track'],
    ['lib/round.rb#Round.initialize', 'lib/depot/van.rb#Depot.Van.hire'],
    ['lib/round.rb#Round.start', 'lib/depot/vehicle.rb#Depot.Vehicle.deliver'],
    ['lib/depot/vehicle.rb#Depot.Vehicle.deliver', 'lib/depot/tracked.rb#Depot.Tracked.track'],
  ],
  notCalls: [['lib/round.rb#Round.start', 'lib/pizza.rb#Scooter.deliver']],
  reaches: [['lib/round.rb#Round.start', 'lib/depot/van.rb#Depot.Van.stow']],
};
