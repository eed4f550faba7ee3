<?xml version="1.0" encoding="UTF-8"?>
<!-- Ticked by every car in every step. docs/tree-nodes.md describes each leaf. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Car">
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
        <LetCarsOut after="60"/>
        <SoberUpInTime/>
      </ReactiveSequence>
      <ReactiveSequence name="sober">
        <DriveToDestination/>
        <KeepInLane/>
        <KeepDistance time_gap="1.2" standing_gap="2"/>
        <BrakeForPedestrians/>
        <LetCarsOut/>
        <MakeWay/>
        <ReactiveFallback>
          <IsOnOpenRoad/>
          <ReactiveSequence name="at the line">
            <!-- While one of these three runs, the car does not ask for its next turn. -->
            <StopAtRedLight/>
            <StopAtAmber/>
            <StopAtStopSign pause="0.5"/>
            <!-- What that turn depends on. -->
            <KeepJunctionClear/>
            <TakeAnotherExit/>
            <GiveWayToCars/>
            <GiveWayToPedestrians/>
          </ReactiveSequence>
        </ReactiveFallback>
      </ReactiveSequence>
    </ReactiveFallback>
  </BehaviorTree>
  <TreeNodesModel>
    <Action ID="AvoidFullStreets"/>
    <Action ID="BrakeForPedestrians">
      <input_port name="gap" type="double" default="1.5">a number from 0.5 to 4 m</input_port>
    </Action>
    <Action ID="CarryOn"/>
    <Action ID="DriveToDestination">
      <input_port name="speed_share" type="double" default="1">a number from 0.1 to 1 of top speed</input_port>
    </Action>
    <Action ID="GiveWayToCars"/>
    <Action ID="GiveWayToPedestrians"/>
    <Condition ID="IsDrunk"/>
    <Condition ID="IsInAccident"/>
    <Condition ID="IsOnOpenRoad"/>
    <Action ID="KeepDistance">
      <input_port name="time_gap" type="double" default="1.2">a number from 0.8 to 3 s</input_port>
      <input_port name="standing_gap" type="double" default="2">a number from 1.5 to 4 m</input_port>
    </Action>
    <Action ID="KeepInLane"/>
    <Action ID="KeepJunctionClear"/>
    <Action ID="LetCarsOut">
      <input_port name="after" type="double" default="0">a number from 0 to 300 s</input_port>
    </Action>
    <Action ID="MakeWay"/>
    <Action ID="SoberUpInTime"/>
    <Action ID="StandStill"/>
    <Action ID="StopAtAmber"/>
    <Action ID="StopAtRedLight"/>
    <Action ID="StopAtStopSign">
      <input_port name="pause" type="double" default="0.5">a number from 0.1 to 10 s</input_port>
    </Action>
    <Action ID="TakeAnotherExit"/>
    <Action ID="Weave">
      <input_port name="swing" type="double" default="1.9">a number from 0 to 2.5 m</input_port>
      <input_port name="wavelength" type="double" default="22">a number from 10 to 100 m</input_port>
    </Action>
  </TreeNodesModel>
</root>
