<?xml version="1.0" encoding="UTF-8"?>
<!-- A driver in a hurry. Try the setting car_trees: 90% car.xml + 10% reckless.xml -->
<root BTCPP_format="4">
  <BehaviorTree ID="Reckless">
    <ReactiveFallback>
      <ReactiveSequence name="accident">
        <IsInAccident/>
        <StandStill/>
        <CarryOn/>
      </ReactiveSequence>
      <ReactiveSequence name="drunk">
        <IsDrunk/>
        <DriveToDestination/>
        <Weave/>
        <AvoidFullStreets/>
        <SoberUpInTime/>
      </ReactiveSequence>
      <ReactiveSequence name="sober">
        <DriveToDestination/>
        <KeepInLane/>
        <KeepDistance time_gap="0.8" standing_gap="1.5"/>
        <BrakeForPedestrians gap="0.5"/>
        <LetCarsOut/>
        <MakeWay/>
        <!-- It heeds no amber light and no stop sign, and does not wait for a crosswalk to clear. -->
        <KeepJunctionClear/>
        <TakeAnotherExit/>
        <GiveWayToCars/>
        <Fallback name="patience">
          <Timeout msec="8000">
            <StopAtRedLight/>
          </Timeout>
          <Sleep name="run the light" msec="4000"/>
        </Fallback>
      </ReactiveSequence>
    </ReactiveFallback>
  </BehaviorTree>
</root>
