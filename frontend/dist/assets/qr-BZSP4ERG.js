import{a as o}from"./chunk-LHHC7PVR.js";import"./chunk-T4FTMW5F.js";export{o as QrCode};
