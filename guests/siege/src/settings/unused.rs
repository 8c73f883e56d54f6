//! Keys of LethalBreed that do nothing here. They are known, so that a file brought from the mod gets no warning for each.

pub fn unused_keys() -> impl Iterator<Item = &'static str> {
    UNUSED.split_ascii_whitespace()
}

const UNUSED: &str = "
    maxBreakHeight blockOpsQueueCap stuckActivations stuckProgressEpsilon climbJumpMaxAge
    preventFallDamage meleeStopRange meleeStopHeight pillarFinishHeight pillarFinishSpeed pillarFinishJump
    descendDirectlyBelowRadius climbGiveUpCooldown pillarMaxHeight pillarJumpPower useGpu flowCpuThreads
    gpuWorkgroupSize gpuMinCells gpuAutoCalibrate gpuDeviceIndex contaminationEnabled contamBaseChance
    contamPhaseScale contamMaxChance contamSymptomMinDays contamSymptomMaxDays contamSymptomMinPct contamSymptomMaxPct
    contamLatentSlowAmount contamLatentSlowTicks contamDamageMin contamDamageMax contamIntervalMinSec
    contamIntervalMaxSec contamMaxLevel contamEvolveMinDays contamEvolveMaxDays contamEvolveMinPct contamEvolveMaxPct
    contamLevelStep contamLevelJitterMin contamLevelJitterMax contamSlowAmount contamSlowDurMinSec contamSlowDurMaxSec
    contamSlowGapMinSec contamSlowGapMaxSec contamNoJumpDurMinSec contamNoJumpDurMaxSec contamNoJumpGapMinSec
    contamNoJumpGapMaxSec contamWeakAmount contamWeakDurMinSec contamWeakDurMaxSec contamWeakGapMinSec
    contamWeakGapMaxSec contamHallucDurMinSec contamHallucDurMaxSec contamHallucGapMinSec contamHallucGapMaxSec
    contamReanimateHumanoids contamReanimateMinHeight contamReanimateMaxWidth contamReanimateAspect contamEpisodeCap
    contamFoodExhaustionMult contamCureCheckTicks contamCureMinPct contamCureMaxPct contamDevTimeScale
    randomEffectChance randomEffectMaxAmplifier expertStepDeadzone expertBreakHeightEpsilon expertHeadingEpsilon
    expertPillarHeadingEpsilon expertPillarCeilingOffset expertPillarSupportHeight expertAttributeFloor
    expertMobcapChunkDivisor expertContamIntensityFloor expertContamTimeScaleFloor leapLandingScanDist
    leapLandingScanDepth maxConcurrentBreaches breachGraceTicks onlyPlainZombie spawnMaxExtraPasses corneredFightTicks
    shelterSearchRadius shelterSpeed shelterRetryTicks moodEnabled fleeEnabled fleeHealthFraction regainHealthFraction
    regenAmount regenIntervalTicks fleeSpeed fleeThreatRadius fleeDistance fleeGroundGainThreshold
    fleeStuckActivations fleeFastThreatGiveUp distressDistance distressRallyRadius celebrateRadius celebrateTicks
    screamVolume victoryPitch distressPitch daySleepEnabled daySleepWakeDelayTicks daySleepAlertTicks
    dayAwakePhaseStart dayAwakePhaseSlope packEnabled packCohesionRadius packBreakRadius packFormMinSize packMinSize
    packMaxSize packMinNeighbours packStrayActivations packDecisionDivisor packScanCap packsPerTick packMergeRadius
    packMergeHeadingDot packDissolveGraceTicks packMigrationEnabled packVirtualSpeed packLegMin packLegMax
    packTurnDegrees packDwellTicks packDwellJitterTicks packArriveDistance packMarchLead packStuckActivations
    packMigrateAtDay packVirtualEnabled packMaterializeInterval packDematGraceTicks packSpawnSpread
    packMaterializeRetries packRejoinRadius flowResampleOnMoveDist flowVerticalTolerance flowWaypointStep
    navYThreshold flowOrthoCost flowDiagonalCost tickBuckets autoScaleBuckets autoScaleBucketLoad aiTickBudget
    spatialCellSize spatialVerticalLimit lodHigh lodMedium lodLow lodHysteresis lodHardFreezeRadius
    frozenReclassifyDivisor throttleByLod lodMediumTickDivisor lodLowTickDivisor navReissueInterval
    lodMediumNavMultiplier lodLowNavMultiplier msptThrottle msptThrottleThreshold phaseJitterTicks
    phaseColorThresholds soundEnabled soundBaseRadius soundLoudMultiplier soundMoveThreshold soundArriveDistance
    blockBabyZombies blockDrowned stripZombieEquipment forceAllZombiesSunBurn sunShelterEnabled
    specialBomberInfectChance specialBomberPuddleInfect requireLineOfSight attackAllTargets forceNearestTarget
    targetMemoryTicks targetSwitchMargin targetCreativePlayers floatInWater waterRiseSpeed waterDiveSpeed
    waterSwimSpeed waterSubmergeOffset waterArriveDistance waterVelocityBlend waterSurfaceJump suppressVanillaWander
    failOnAiConflict clearWeather
";
