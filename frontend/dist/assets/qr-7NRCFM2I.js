import{a as o}from"./chunk-FHAVZJXQ.js";import"./chunk-VQQNTVKV.js";export{o as QrCode};
