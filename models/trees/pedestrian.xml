<?xml version="1.0" encoding="UTF-8"?>
<!-- Ticked by every pedestrian in every step. docs/tree-nodes.md describes each leaf. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Pedestrian">
    <ReactiveFallback>
      <ReactiveSequence name="accident">
        <IsInAccident/>
        <StandStill/>
        <CarryOn/>
      </ReactiveSequence>
      <ReactiveSequence name="drunk">
        <IsDrunk/>
        <Stagger/>
        <StepAroundOthers/>
        <SoberUpInTime/>
      </ReactiveSequence>
      <ReactiveSequence name="sober">
        <WalkToDestination/>
        <KeepToSidewalk/>
        <StepAroundOthers/>
        <StepAroundCars/>
        <WaitForCars/>
        <WaitForWalkSignal/>
      </ReactiveSequence>
    </ReactiveFallback>
  </BehaviorTree>
  <TreeNodesModel>
    <Action ID="CarryOn"/>
    <Condition ID="IsDrunk"/>
    <Condition ID="IsInAccident"/>
    <Action ID="KeepToSidewalk"/>
    <Action ID="SoberUpInTime"/>
    <Action ID="Stagger">
      <input_port name="sway" type="double" default="0.7">a number from 0 to 1.5 rad</input_port>
    </Action>
    <Action ID="StandStill"/>
    <Action ID="StepAroundCars"/>
    <Action ID="StepAroundOthers">
      <input_port name="time_gap" type="double" default="0.3">a number from 0.2 to 2 s</input_port>
    </Action>
    <Action ID="WaitForCars"/>
    <Action ID="WaitForWalkSignal"/>
    <Action ID="WalkToDestination"/>
  </TreeNodesModel>
</root>
